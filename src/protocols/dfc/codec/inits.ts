// The data that entities and components begin with. It carries no length, so only known classes can be read.
import { MalformedError } from '../../../base/errors.ts';
import { hexByte } from '../../common/codec/bytes.ts';
import { AVATAR_CLASSES, INVENTORIES, nameOfHash, usualName } from './names.ts';
import { FIRST_SEQUENCE, type Place } from './updates.ts';
import { type Reader, type Writer, written } from './values.ts';

const TypeTag = { none: 0x00, hash: 0x04, name: 0xff } as const;
const VISIBLE = 4;
/** The number of extra bytes that each bit of an avatar's `extras` byte adds. */
const EXTRA_BYTES = [2, 1, 4, 4];
const UnitFlag = { player: 0x01, hitPoints: 0x02, mana: 0x04 } as const;
/** Experience, six attributes and two more numbers. */
const HERO_BYTES = 24;

export interface PlayerInit {
  readonly name: string;
  readonly zoneId: number;
}

export interface AvatarInit extends Place {
  readonly heading: number;
  readonly level: number;
  readonly playerId: number;
  readonly hitPoints: number;
  readonly mana: number;
  readonly face: number;
  readonly hair: number;
  readonly hairColor: number;
}

export type EntityInit = { readonly player: PlayerInit } | { readonly avatar: AvatarInit };

/** Returns an empty string for no type. */
export function readType(reader: Reader): string {
  const tag = reader.u8();
  if (tag === TypeTag.name) return usualName(reader.text());
  if (tag === TypeTag.hash) return nameOfHash(reader.u32());
  if (tag !== TypeTag.none) throw new MalformedError(`${hexByte(tag)} begins no type`);
  return '';
}

export function writeType(out: Writer, type: string): Writer {
  return type === '' ? out.u8(TypeTag.none) : out.u8(TypeTag.name).text(type);
}

export function readEntityInit(reader: Reader, type: string | undefined): EntityInit {
  if (type === 'Player') return { player: readPlayer(reader) };
  if (type !== undefined && AVATAR_CLASSES.includes(type)) return { avatar: readAvatar(reader) };
  throw new MalformedError(`the entity before offset ${reader.offset} was not created as a Player or an Avatar`);
}

function readPlayer(reader: Reader): PlayerInit {
  const name = reader.text();
  reader.take(9);
  const zoneId = reader.u32();
  // Skip the PvP record, the team and the posse.
  reader.take(8);
  readType(reader);
  reader.text();
  reader.take(4);
  return { name, zoneId };
}

function readAvatar(reader: Reader): AvatarInit {
  reader.take(4);
  const stance = { x: reader.fixed(), y: reader.fixed(), z: reader.fixed(), heading: reader.fixed() };
  const extras = reader.u8();
  for (const [bit, size] of EXTRA_BYTES.entries()) if (extras & (1 << bit)) reader.take(size);
  const [flags, level] = [reader.u8(), reader.u8(), reader.take(4)];
  const playerId = flags & UnitFlag.player ? reader.u16() : 0;
  const hitPoints = flags & UnitFlag.hitPoints ? reader.fixed() : 0;
  const mana = flags & UnitFlag.mana ? reader.fixed() : 0;
  reader.take(HERO_BYTES);
  const [face, hair, hairColor] = reader.takeBytes(3);
  return { ...stance, level, playerId, hitPoints, mana, face, hair, hairColor };
}

export function writeEntityInit(out: Writer, init: EntityInit): void {
  if ('player' in init) {
    out.text(init.player.name).u32(0, 0).u8(0xff).u32(init.player.zoneId, 0, 0);
    writeType(out, '').text('').u32(0);
    return;
  }
  const { x, y, z, heading, level, playerId, hitPoints, mana, face, hair, hairColor } = init.avatar;
  out.u32(VISIBLE).fixed(x, y, z, heading).u8(0);
  out.u8(UnitFlag.player | UnitFlag.hitPoints | UnitFlag.mana, level).u16(0, 0, playerId);
  out.fixed(hitPoints, mana).zeros(HERO_BYTES).u8(face, hair, hairColor);
}

interface Component {
  readonly type: string;
  readonly owner: 'avatar' | 'player';
  /** The data of an empty component, which is the only form known. */
  readonly empty: Uint8Array;
  /** Skips the component's data, if its size may differ from that of `empty`. */
  readonly skip?: (reader: Reader) => void;
}

function skipQuests(reader: Reader): void {
  // Each pair is a number of bytes, then a number of strings.
  for (const [size, texts] of [
    [5, 2],
    [5, 2],
    [4, 3],
    [5, 0],
  ]) {
    reader.take(size);
    reader.list(texts, () => reader.text());
  }
}

function skipInventories(reader: Reader): void {
  reader.take(8);
  reader.list(reader.u8(), () => [readType(reader), reader.take(3)]);
  reader.take(1);
}

const EMPTY_INVENTORIES = written((out) => {
  out.u32(1, 1).u8(INVENTORIES.length);
  for (const [index, inventory] of INVENTORIES.entries()) writeType(out, inventory).u8(index + 1, 1, 0);
  out.u8(0);
});

/** A player's components, in the order in which they are created. */
export const COMPONENTS: readonly Component[] = [
  { type: 'Manipulators', owner: 'avatar', empty: new Uint8Array(1) },
  { type: 'avatar.base.Equipment', owner: 'avatar', empty: new Uint8Array(1) },
  { type: 'QuestManager', owner: 'player', empty: new Uint8Array(26), skip: skipQuests },
  { type: 'DialogManager', owner: 'player', empty: new Uint8Array(0) },
  { type: 'UnitContainer', owner: 'avatar', empty: EMPTY_INVENTORIES, skip: skipInventories },
  { type: 'Modifiers', owner: 'avatar', empty: new Uint8Array(9) },
  { type: 'avatar.base.skills', owner: 'avatar', empty: written((out) => out.u32(0xffff_ffff).u8(0, 0)) },
  {
    type: 'avatar.base.UnitBehavior',
    owner: 'avatar',
    empty: written((out) => out.u8(0xff, 0, 0, 1, 0).u32(0, 0).u8(0, FIRST_SEQUENCE, 0, 0)),
  },
];

export function readComponentData(reader: Reader, type: string): Uint8Array {
  const component = COMPONENTS.find((known) => known.type === type);
  const start = reader.offset;
  if (!component) throw new MalformedError(`the component before offset ${start} is of no known class`);
  if (component.skip) component.skip(reader);
  else reader.take(component.empty.length);
  return reader.bytes.subarray(start, reader.offset);
}
