// How the 32-bit client's packet fields differ from the 64-bit client's.
import type { TextEncoding } from '../../../base/text.ts';
import { encodePacket, type Field, type PacketLayout, type Values } from './codec.ts';
import { fixedBytes, i32, miniList, numbers, u32 } from './fields.ts';
import { FORMAT_64, type Format } from './formats.ts';
import { quest } from './layouts/quest.ts';
import { itemView } from './layouts/view.ts';
import { type Difference, Twins } from './twins.ts';

/** From this type up, the 32-bit client uses the numbers for different packets. */
export const FIRST_FOREIGN_TYPE = 0x63;
/** The largest packet that fits a 16-bit size once it is padded and framed. */
const MAX_PACKET_BYTES = 65_520;

/** The fields that stand where the 64-bit client has an INT64, a UINT64, and a list in place of one number. */
type Narrowed = Readonly<Record<'signed' | 'unsigned' | 'single', Field<unknown>>>;

export function differencesWith({ signed, unsigned, single }: Narrowed): Record<string, Difference> {
  return {
    charManager: { flagBytes: 1, fieldCount: 7 },
    login: { fields: { password: fixedBytes(33) } },
    character: { fields: { criminalTimeLeft: signed, murdererTimeLeft: signed, lastArenaDeath: unsigned } },
    item: { fieldCount: 25, fields: { cooldownMs: unsigned, transformCooldownMs: unsigned } },
    itemCash: { fields: { expiresAt: unsigned } },
    characterView: { fieldCount: 25 },
    itemView: { fieldCount: 20 },
    view: { fields: { equipment: miniList(itemView, 31) } },
    shop: { fields: { timestamp: signed } },
    shopDetail: { fieldCount: 7 },
    trade: { fields: { money: signed } },
    party: { fieldCount: 11 },
    guild: { fields: { numbers: single, createdAt: signed } },
    guildMember: { fields: { joinedAt: signed, level: signed } },
    quest: { names: quest.names.filter((name) => name !== 'rewardChoice') },
    questInfo: { names: ['tid', 'killsA', 'killsB', 'itemTid', 'text'], fields: { itemTid: i32 } },
    skillBuff: { fields: { durationMs: unsigned, elapsedMs: unsigned } },
  };
}

/** Stores a bigint in a 32-bit field, clamped to the field's range. */
function clamped(field: Field<number>, least: number, most: number): Field<bigint> {
  return {
    read: (input, siblings) => BigInt(field.read(input, siblings)),
    write: (out, value, siblings) => field.write(out, Math.min(most, Math.max(least, Number(value))), siblings),
  };
}

const twins = new Twins(
  differencesWith({
    signed: clamped(i32, -(2 ** 31), 2 ** 31 - 1),
    unsigned: clamped(u32, 0, 2 ** 32 - 1),
    single: numbers(i32, 1),
  }),
);

/** Returns the layout for that format. Both formats take the same values. */
export function layoutIn<L extends PacketLayout>(format: Format, of: L): L {
  return format === FORMAT_64 ? of : twins.layout(of);
}

/** Whether the format has this packet type, and its frames can hold this size. */
export function canCarry(format: Format, type: number, size: number): boolean {
  return format === FORMAT_64 || (type < FIRST_FOREIGN_TYPE && size <= MAX_PACKET_BYTES);
}

export function encodeIn<L extends PacketLayout>(
  format: Format,
  of: L,
  values: Values<L>,
  encoding?: TextEncoding,
): Uint8Array {
  const packet = encodePacket(layoutIn(format, of), values, encoding);
  if (canCarry(format, of.type, packet.length)) return packet;
  throw new Error(`the 32-bit dialect has no ${of.name} packet of ${packet.length} bytes`);
}
