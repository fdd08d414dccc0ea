import fc from 'fast-check';
import { CATALOGUE } from '../../src/protocols/aupacket/codec/catalogue.ts';
import { encodePacket, PACKET_END, PACKET_START } from '../../src/protocols/aupacket/codec/codec.ts';
import { FriendOp } from '../../src/protocols/aupacket/codec/layouts/friend.ts';
import { GuildEventOp, GuildOp } from '../../src/protocols/aupacket/codec/layouts/guild.ts';
import { PartyManageOp, PartyOp } from '../../src/protocols/aupacket/codec/layouts/party.ts';
import { TradeOp } from '../../src/protocols/aupacket/codec/layouts/trade.ts';
import { LAYOUTS } from '../../src/protocols/aupacket/codec/packets.ts';
import { anyCataloguePacket, valuesOf } from '../support/packet-arbitraries.ts';
import { damaged, edits, noise } from './damage.ts';

const TYPE_AT = 5;
const HEADER_BYTES = 19;

/** Any bytes, in an envelope that passes, so that the fields' readers get to see them. */
export function enveloped(type: number, body: Uint8Array) {
  const packet = Buffer.concat([new Uint8Array(HEADER_BYTES), body, Uint8Array.of(PACKET_END)]);
  packet[0] = PACKET_START;
  packet.writeUint32LE(packet.length, 1);
  packet[TYPE_AT] = type;
  return new Uint8Array(packet);
}

export const withDamagedBody = (packet: Uint8Array, changes) =>
  enveloped(packet[TYPE_AT], damaged(packet.subarray(HEADER_BYTES, -1), changes));

const spoiled = (packets: fc.Arbitrary<Uint8Array>) =>
  fc.oneof(
    { arbitrary: fc.tuple(packets, edits()).map((both) => withDamagedBody(...both)), weight: 4 },
    fc.tuple(packets, edits()).map((both) => damaged(...both)),
  );

/** Mostly zeros and ones, which make flags and lengths that fit. */
const plausibleBody = fc
  .array(fc.oneof(fc.constant(0), fc.nat(3), fc.nat(255)), { maxLength: 200, size: 'max' })
  .map((bytes) => Uint8Array.from(bytes));

export const anyBody = fc.oneof(plausibleBody, noise(200));

export const hostileCataloguePacket = fc.oneof(
  { arbitrary: spoiled(anyCataloguePacket.map((packet) => CATALOGUE.encode(packet))), weight: 8 },
  noise(100),
);

/** Well formed, with any values, and an op that is likely to mean something. */
export const requestOf = (layout, op = fc.nat(21)) =>
  fc
    .tuple(valuesOf(layout), op)
    .map(([values, chosen]) => encodePacket(layout, 'op' in layout.fields ? { ...values, op: chosen } : values));

export const hostile = (packets: fc.Arbitrary<Uint8Array>) =>
  fc.oneof({ arbitrary: packets, weight: 3 }, spoiled(packets));

const GROUP_OPS = {
  friend: FriendOp,
  guild: GuildOp,
  guildEvent: GuildEventOp,
  party: PartyOp,
  partyManage: PartyManageOp,
  trade: TradeOp,
};

/** Each op is as likely as the next, those past 21 included. */
export const anyGroupRequest = fc.oneof(
  ...Object.entries(GROUP_OPS).flatMap(([name, ops]) =>
    Object.values<number>(ops).map((op) => requestOf(LAYOUTS[name], fc.constant(op))),
  ),
);

export const anyRequest = fc.oneof(...Object.values(LAYOUTS).map((layout) => requestOf(layout)));
