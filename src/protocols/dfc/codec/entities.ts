// The operations of the server's entity streams.
import { MalformedError } from '../../../base/errors.ts';
import { hexByte } from '../../common/codec/bytes.ts';
import {
  type AvatarInit,
  COMPONENTS,
  type EntityInit,
  type PlayerInit,
  readComponentData,
  readEntityInit,
  readType,
  writeEntityInit,
  writeType,
} from './inits.ts';
import { readUpdate, type Update, writeUpdate } from './updates.ts';
import type { Reader, Writer } from './values.ts';

export const ENTITY_CHANNEL = 0x07;
export const StreamEnd = { plain: 0x06, connected: 0x46 } as const;
export const OpCode = {
  create: 0x01,
  init: 0x02,
  remove: 0x05,
  createAndInit: 0x08,
  randomSeed: 0x0c,
  interval: 0x0d,
  createComponent: 0x32,
  updateComponent: 0x35,
} as const;

export type Operation =
  | { readonly op: 'create'; readonly id: number; readonly type: string }
  | ({ readonly op: 'init'; readonly id: number } & EntityInit)
  | ({ readonly op: 'createAndInit'; readonly id: number; readonly type: string } & EntityInit)
  | { readonly op: 'remove'; readonly id: number }
  | { readonly op: 'randomSeed'; readonly seed: number }
  | { readonly op: 'interval'; readonly tick: number; readonly tickMs: number }
  | {
      readonly op: 'createComponent';
      readonly ownerId: number;
      readonly id: number;
      readonly type: string;
      readonly data: Uint8Array;
    }
  | ({ readonly op: 'updateComponent'; readonly id: number } & Update);

export interface Stream {
  readonly operations: readonly Operation[];
  /** Ends the client's wait for its own character. */
  readonly isConnected: boolean;
}

/** Entity types by id. Reading a stream updates the map, and later streams need it. */
export type EntityTypes = Map<number, string>;

/** Starts after the channel byte. */
export function readStream(reader: Reader, types: EntityTypes): Stream {
  const operations: Operation[] = [];
  for (;;) {
    const code = reader.u8();
    if (code === StreamEnd.plain || code === StreamEnd.connected)
      return { operations, isConnected: code === StreamEnd.connected };
    operations.push(readOperation(reader, code, types));
  }
}

function readOperation(reader: Reader, code: number, types: EntityTypes): Operation {
  switch (code) {
    case OpCode.create:
    case OpCode.createAndInit: {
      const [id, type] = [reader.u16(), readType(reader)];
      types.set(id, type);
      if (code === OpCode.create) return { op: 'create', id, type };
      return { op: 'createAndInit', id, type, ...readEntityInit(reader, type) };
    }
    case OpCode.init: {
      const id = reader.u16();
      return { op: 'init', id, ...readEntityInit(reader, types.get(id)) };
    }
    case OpCode.remove: {
      const id = reader.u16();
      types.delete(id);
      return { op: 'remove', id };
    }
    case OpCode.randomSeed:
      return { op: 'randomSeed', seed: reader.u32() };
    case OpCode.interval: {
      const [tick, tickMs] = [reader.u32(), reader.u32(), reader.take(12)];
      return { op: 'interval', tick, tickMs };
    }
    case OpCode.createComponent: {
      const [ownerId, id, type] = [reader.u16(), reader.u16(), readType(reader), reader.u8()];
      return { op: 'createComponent', ownerId, id, type, data: readComponentData(reader, type) };
    }
    case OpCode.updateComponent:
      return { op: 'updateComponent', id: reader.u16(), ...readUpdate(reader) };
    default:
      throw new MalformedError(`${hexByte(code)} is no known operation on entities`);
  }
}

export function writeOperation(out: Writer, operation: Operation): void {
  out.u8(OpCode[operation.op]);
  switch (operation.op) {
    case 'create':
      return void writeType(out.u16(operation.id), operation.type);
    case 'createAndInit':
      return writeEntityInit(writeType(out.u16(operation.id), operation.type), operation);
    case 'init':
      return writeEntityInit(out.u16(operation.id), operation);
    case 'remove':
      return void out.u16(operation.id);
    case 'randomSeed':
      return void out.u32(operation.seed);
    case 'interval':
      return void out.u32(operation.tick, operation.tickMs, 0, 0).u16(100, 20);
    case 'createComponent':
      return void writeType(out.u16(operation.ownerId, operation.id), operation.type).u8(1).raw(operation.data);
    case 'updateComponent':
      return writeUpdate(out.u16(operation.id), operation);
  }
}

/** A player takes this many ids in a row: its Player, its Avatar, and its components. */
export const IDS_PER_PLAYER = 2 + COMPONENTS.length;

export const behaviourIdOf = (playerId: number): number => playerId + IDS_PER_PLAYER - 1;

export type Appearance = PlayerInit & Omit<AvatarInit, 'playerId'> & { readonly class: string };

export function appearanceOf(playerId: number, { name, zoneId, class: type, ...avatar }: Appearance): Operation[] {
  const ids = { player: playerId, avatar: playerId + 1 };
  return [
    { op: 'create', id: ids.avatar, type },
    { op: 'create', id: playerId, type: 'Player' },
    { op: 'init', id: playerId, player: { name, zoneId } },
    ...COMPONENTS.map(
      (component, index): Operation => ({
        op: 'createComponent',
        ownerId: ids[component.owner],
        id: ids.avatar + 1 + index,
        type: component.type,
        data: component.empty,
      }),
    ),
    { op: 'init', id: ids.avatar, avatar: { ...avatar, playerId } },
  ];
}

export function removalOf(playerId: number): Operation[] {
  return [
    { op: 'remove', id: playerId + 1 },
    { op: 'remove', id: playerId },
  ];
}
