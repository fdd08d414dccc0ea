// The content of every block whose layout is known.
import { MalformedError } from '../../../base/errors.ts';
import {
  chars,
  counted,
  type Field,
  type Fields,
  f32,
  fromUtf8,
  i16,
  i32,
  leftIn,
  list,
  struct,
  toUtf8,
  u8,
  u16,
  u32,
  u64,
  type ValueOf,
  type ValuesOf,
  zeroEnded,
} from './fields.ts';
import { waypoints } from './waypoints.ts';

/** What every spawned unit has as its `node`. */
export const NODE = 0x40;

/**
 * A layout with a short and a long form, told apart by size. The long form is written if all its fields are present.
 */
function twoForms<Short extends Fields, Extra extends Fields>(
  short: Short,
  long: Short & Extra,
  isLong: (size: number) => boolean,
): Field<ValuesOf<Short> & Partial<ValuesOf<Extra>>> {
  const forms = [struct(short), struct(long)] as Field<ValuesOf<Short> & Partial<ValuesOf<Extra>>>[];
  return {
    read: (reader) => forms[Number(isLong(leftIn(reader)))].read(reader),
    write: (writer, value) => forms[Number(Object.keys(long).every((name) => name in value))].write(writer, value),
  };
}

const effectHead = struct({ slot: u8, kind: u8 });
const targets = counted(u8, u32);
const EffectKind = { named: 1, targeted: 6 } as const;

const effect: Field<ValueOf<typeof effectHead> & { name?: string; entities?: readonly number[] }> = {
  read(reader) {
    const head = effectHead.read(reader);
    if (head.kind === EffectKind.named) return { ...head, name: zeroEnded.read(reader) };
    return head.kind === EffectKind.targeted ? { ...head, entities: targets.read(reader) } : head;
  },
  write(writer, value) {
    effectHead.write(writer, value);
    if (value.kind === EffectKind.named) zeroEnded.write(writer, value.name ?? '');
    if (value.kind === EffectKind.targeted) targets.write(writer, value.entities ?? []);
  },
};

/** Raw bytes, after a size that includes its own four bytes. */
const playerStats: Field<{ size?: number; data: Uint8Array }> = {
  read(reader) {
    const size = u32.read(reader);
    if (size < 4) throw new MalformedError(`a size of ${size} leaves no room for itself`);
    return { size, data: reader.takeBytes(size - 4) };
  },
  write(writer, { data }) {
    u32.write(writer, 4 + data.length);
    writer.append(data);
  },
};

const chatHead = struct({ speaker: u32, zero: u8, kind: u32, spare: u32, length: u32 });
const CHAT_GAP_BYTES = 32;

const chat: Field<{ speaker: number; kind: number; text: string }> = {
  read(reader) {
    const { speaker, kind, length } = chatHead.read(reader);
    reader.take(CHAT_GAP_BYTES);
    return { speaker, kind, text: fromUtf8(reader.takeBytes(length + 1).subarray(0, length)) };
  },
  write(writer, { speaker, kind, text }) {
    const bytes = toUtf8(text);
    chatHead.write(writer, { speaker, zero: 0, kind, spare: 0, length: bytes.length });
    writer.appendZeros(CHAT_GAP_BYTES);
    writer.append(bytes);
    writer.appendZeros(1);
  },
};

const death = { first: i32, second: i32, seconds: f32 };
const bought = { item: u32, slot: u8, count: u16, flags: u8 };
const times = { secondsLeft: f32, fullLength: f32 };

const layout = <Value>(type: number, content: Field<Value>): { type: number; content: Field<Value> } => ({
  type,
  content,
});

export const LAYOUTS = {
  spawnMinion: layout(
    0x03,
    struct({ entity: u32, node: u8, barracks: u32, wave: u8, kind: u8, damageBonus: i16, healthBonus: i16, level: u8 }),
  ),
  endOfSpawning: layout(
    0x11,
    twoForms({}, { unused: u8 }, (size) => size > 0),
  ),
  abilityLevel: layout(0x15, struct({ slot: u8, level: u8, pointsLeft: u8 })),
  effect: layout(0x17, effect),
  goldReward: layout(0x22, struct({ receiver: u32, source: u32, amount: f32 })),
  summonerData: layout(
    0x2a,
    struct({
      runes: list(30, u32),
      spells: list(2, u32),
      masteries: list(80, struct({ mastery: u32, points: u8 })),
      level: u8,
      wardSkin: u8,
    }),
  ),
  playerStats: layout(0x46, playerStats),
  playerHeader: layout(
    0x4c,
    struct({
      entity: u32,
      playerNumber: u32,
      node: u8,
      skill: u8,
      team: u8,
      bot: u8,
      rank: u8,
      spawnPlace: u8,
      skin: u32,
      name: chars(128),
      champion: chars(40),
      deathSecondsLeft: f32,
      secondsSinceDeath: f32,
      flags: u8,
    }),
  ),
  leavesView: layout(0x51, struct({})),
  deathTimer: layout(
    0x5e,
    twoForms(death, { ...death, third: u16, unknown: u32 }, (size) => size >= 18),
  ),
  waypoints: layout(0x61, waypoints),
  startOfSpawning: layout(0x62, struct({ firstTeamBots: u8, secondTeamBots: u8 })),
  damage: layout(0x65, struct({ result: u8, unused: u8, kind: u8, amount: f32, target: u32, source: u32 })),
  chat: layout(0x68, chat),
  purchase: layout(
    0x6f,
    twoForms(bought, { buyer: u32, ...bought }, (size) => size === 12),
  ),
  cooldown: layout(
    0x85,
    twoForms({ slot: u8, ...times }, { slot: u8, flags: u8, ...times }, (size) => size >= 10),
  ),
  gameId: layout(0x92, struct({ id: u64, name: chars(128) })),
  towerHeader: layout(0x9d, struct({ entity: u32, node: u8, name: chars(64), targetable: u8, teamFlags: u32 })),
  gameTimer: layout(0xc1, struct({ seconds: f32 })),
  goldGained: layout(0xe4, struct({ entity: u32, amount: f32 })),
};

export type BlockName = keyof typeof LAYOUTS;
export type FieldsOf<Name extends BlockName> = ValueOf<(typeof LAYOUTS)[Name]['content']>;
