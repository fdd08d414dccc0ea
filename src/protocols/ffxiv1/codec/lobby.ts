// The lobby port's messages.
import { SubpacketType } from './envelope.ts';
import {
  bytesAt,
  chunksOf,
  counted,
  type Field,
  type Given,
  type Members,
  type Read,
  struct,
  text,
  u8,
  u16,
  u32,
  u64,
  usually,
} from './fields.ts';
import { control, encode, type Layout, message } from './layout.ts';

/** The connection's id, and the source and target of every game message from the server. */
export const LOBBY_ID = 0xe000_6868;

export const ModifyCommand = { reserve: 1, make: 2, rename: 3, delete: 4, renameRetainer: 6 } as const;
export const LobbyError = { other: { code: 0, textId: 13_001 }, nameTaken: { code: 1_003, textId: 13_005 } } as const;

const name = text(0x20);
const sequence = [0x00, u64] as const;

/** Raw bytes, because the key is derived from them and they need not be text. */
const phrase: Field<Uint8Array> = {
  read: (view, at) => bytesAt(view, at, 0x40),
  write: (view, at, value) => bytesAt(view, at, 0x40).set(value),
};

export const LOBBY_HELLO = control(
  SubpacketType.lobbyHello,
  0x268,
  { phrase: [0x24, phrase], clientNumber: [0x64, u32] },
  0x68,
);
export const LOBBY_WELCOME = control(SubpacketType.lobbyWelcome, 0x280, { connectionId: [0x00, u32] });

/** The true sizes are not known, so each request may end after its last required field. */
export const LOBBY_REQUESTS = {
  session: message(0x05, 0x70, { sequence, token: [0x10, text(0x40)], version: [0x50, text(0x20)] }, 0x50),
  list: message(0x03, 0x08, { sequence }, 0),
  modify: message(
    0x0b,
    0x1c8,
    {
      sequence,
      characterId: [0x08, u32],
      slot: [0x10, u8],
      command: [0x11, u8],
      worldId: [0x12, u16],
      name: [0x14, name],
      creation: [0x34, text(0x190)],
    },
    0x34,
  ),
  select: message(0x04, 0x18, { sequence, characterId: [0x08, u32], ticket: [0x10, u64] }),
};

export interface Page<Entry> {
  readonly sequence: bigint;
  readonly marker: number;
  readonly entries: readonly Entry[];
}

type List<Out, In> = Layout<Page<Out>, Partial<Page<In>>> & { readonly pageSize: number };

function list<const Of extends Members>(
  [opcode, size]: [number, number],
  [pageSize, stride]: [number, number],
  entry: Of,
): List<Read<Of>, Given<Of>> {
  const entries = counted([0x09, u8], pageSize, stride, struct(entry));
  return { ...message(opcode, size, { sequence, marker: [0x08, u8], entries: [0x10, entries] }), pageSize };
}

export const LOBBY_ANSWERS = {
  accounts: list([0x0c, 0x250], [8, 0x48], { id: [0x00, u32], name: [0x08, text(0x40)] }),
  worlds: list([0x15, 0x1f0], [6, 0x50], {
    id: [0x00, u16],
    position: [0x02, u16],
    population: [0x04, u32],
    name: [0x10, text(0x40)],
  }),
  // The entry layouts of these two lists are not known, only their counts.
  reservedNames: list([0x16, 0x1f0], [0xff, 0], {}),
  retainers: list([0x17, 0x1d0], [0xff, 0], {}),
  characters: list([0x0d, 0x3b0], [2, 0x1d0], {
    id: [0x04, u32],
    slot: [0x08, u8],
    flags: [0x09, u8],
    zone: [0x0c, u32],
    name: [0x10, name],
    worldName: [0x30, text(0x10)],
    summary: [0x40, text(0x190)],
  }),
  modified: message(0x0e, 0x1f0, {
    sequence,
    marker: [0x08, usually(u8, 1)],
    count: [0x09, usually(u8, 1)],
    command: [0x0a, u16],
    isMade: [0x10, u32],
    characterId: [0x14, u32],
    unknown18: [0x18, usually(u32, 0x40_0017)],
    unknown1c: [0x1c, usually(u32, 1)],
    name: [0x20, name],
    worldName: [0x40, name],
  }),
  goToWorld: message(0x0f, 0x98, {
    sequence,
    actorId: [0x08, u32],
    characterId: [0x0c, u32],
    token: [0x14, text(0x42)],
    port: [0x56, u16],
    host: [0x58, text(0x38)],
    ticket: [0x90, u64],
  }),
  error: message(0x02, 0x210, { sequence, code: [0x08, u32], textId: [0x10, u32], message: [0x14, text(0x1fc)] }),
};

export const encodeAnswer = <In>(layout: Layout<unknown, In>, values: NoInfer<In>): Uint8Array =>
  encode(layout, values, LOBBY_ID, LOBBY_ID);

/** A marker is twice the index of its message's first entry, plus 1 on the last message. */
export function encodeList<In>(layout: List<unknown, In>, all: readonly NoInfer<In>[], sequence = 0n): Uint8Array[] {
  const pages = all.length > 0 ? chunksOf(layout.pageSize, all) : [[]];
  return pages.map((entries, page) => {
    const marker = 2 * page * layout.pageSize + (page === pages.length - 1 ? 1 : 0);
    return encodeAnswer(layout, { sequence, marker, entries });
  });
}
