// The world port's messages, on Zone and Chat connections.
import { SubpacketType } from './envelope.ts';
import { array, chunksOf, counted, f32, i32, struct, text, u8, u16, u32, u64, usually } from './fields.ts';
import { control, encode, type GivenTo, message } from './layout.ts';
import { LOOK_COUNT } from './looks.ts';
import { parameters } from './parameters.ts';

export const CHAT_BYTES = 0x200;
export const ChatKind = { say: 1, shout: 2, tell: 3, party: 4, linkshell: 5, lastLinkshell: 12, notice: 29 } as const;
export const Gait = { standing: 0, walking: 1, running: 2 } as const;
export const ActorState = { passive: 0, dead: 1 } as const;
export const ActorKind = { player: 0xbf, monster: 3 } as const;
export const GroupType = { party: 10_001, linkshell: 20_002 } as const;
/** The actor id in a `place` message that warps its recipient. */
export const ONESELF = 0xffff_ffff;

const MEMBERS_PER_MESSAGE = 8;

const name = text(0x20);
const line = text(CHAT_BYTES);
const pose = { x: [0x08, f32], y: [0x0c, f32], z: [0x10, f32], rotation: [0x14, f32] } as const;
const beat = { id: [0x00, u32], time: [0x04, u32] } as const;
const ofGroup = { zone: [0x00, u64], serial: [0x08, u64] } as const;

export const WORLD_CONTROLS = {
  hello: control(SubpacketType.worldHello, 0x28, { actorId: [0x04, text(0x0c)] }, 0x10),
  welcome: control(SubpacketType.worldWelcome, 0x28, { actorId: [0x00, u32] }, 4),
  keepalive: control(SubpacketType.ping, 8, beat, 0),
  keepaliveAnswer: control(SubpacketType.pong, 8, beat, 0),
};

/** Each request may end after its last required field. */
export const WORLD_REQUESTS = {
  ping: message(0x0001, 0x18, { ticks: [0x00, u32] }, 4),
  start: message(0x0002, 0x18, {}, 0),
  language: message(0x0006, 8, { language: [0x04, u32] }, 0),
  loaded: message(0x0007, 8, { time: [0x00, u32], unknown04: [0x04, i32] }, 0),
  position: message(0x00ca, 0x20, { time: [0x00, u32], ...pose, gait: [0x18, u16] }, 0x1a),
  chat: message(0x0003, 0x220, { ...pose, kind: [0x18, u32], text: [0x1c, line] }, 0x1c),
  groupChat: message(0x00c9, 0x208, { channel: [0x00, u32], text: [0x04, line] }, 4),
};

const member = struct({ id: [0x00, u32], nameId: [0x04, usually(i32, -1)], isOnline: [0x0d, u8], name: [0x0e, name] });

export const WORLD_SERVER_MESSAGES = {
  pong: message(0x0001, 0x20, { ticks: [0x00, u32], unknown04: [0x04, usually(u32, 0x14d)] }),
  started: message(0x0002, 0x10, { actorId: [0x08, u32] }),
  setMap: message(0x0005, 0x10, { region: [0x00, u32], zone: [0x04, u32], unknown08: [0x08, usually(u32, 0x28)] }),
  addActor: message(0x00ca, 8, { unknown00: [0x00, usually(u8, 8)] }),
  speeds: message(0x00d0, 0x88, {
    speeds: [0x00, counted([0x80, u32], 16, 8, struct({ speed: [0, f32], index: [4, u32] }))],
  }),
  place: message(0x00ce, 0x28, { actorId: [0x04, u32], ...pose, arrival: [0x24, u16], isWarp: [0x26, u16] }),
  appearance: message(0x00d6, 0x108, {
    model: [0x00, u32],
    looks: [0x04, counted([0x100, u32], LOOK_COUNT, 8, struct({ index: [0, u32], value: [4, u32] }))],
  }),
  name: message(0x013d, 0x28, { nameId: [0x00, usually(i32, -1)], name: [0x04, name] }),
  state: message(0x0134, 8, { state: [0x00, u8], kind: [0x01, u8] }),
  zoning: message(0x017b, 8, { isZoning: [0x00, u8] }),
  bindScript: message(0x00cc, 0x108, {
    unknown02: [0x02, usually(u16, 0x3040)],
    objectName: [0x04, name],
    className: [0x24, name],
    parameters: [0x44, parameters(0x108 - 0x44)],
  }),
  move: message(0x00cf, 0x30, { ...pose, gait: [0x18, u16] }),
  removeActor: message(0x00cb, 8, {}),
  removeAll: message(0x0007, 8, {}),
  chat: message(0x0003, 0x228, { sender: [0x00, name], kind: [0x20, u32], text: [0x24, line] }),
  logOut: message(0x000e, 8, {}),
  quit: message(0x0011, 8, {}),
  groupHeader: message(0x017c, 0x78, {
    ...ofGroup,
    unknown10: [0x10, usually(u64, 3n)],
    groupId: [0x18, u64],
    groupIdAgain: [0x28, u64],
    groupType: [0x30, u32],
    nameId: [0x40, usually(i32, -1)],
    name: [0x44, name],
    channels: [0x64, array(4, 4, u32)],
    memberCount: [0x74, u32],
  }),
  groupBegin: message(0x017d, 0x20, { ...ofGroup, groupId: [0x10, u64], memberCount: [0x18, u32] }),
  groupMembers: message(0x017f, 0x198, {
    ...ofGroup,
    members: [0x10, counted([0x190, u32], MEMBERS_PER_MESSAGE, 0x30, member)],
  }),
  groupEnd: message(0x017e, 0x18, { ...ofGroup, groupId: [0x10, u64] }),
};

export interface GroupList {
  /** Also the id of the group's chat channel. */
  readonly id: number;
  readonly type: number;
  readonly name: string;
  readonly members: NonNullable<GivenTo<typeof WORLD_SERVER_MESSAGES.groupMembers>['members']>;
}

export function encodeGroup({ id, type, name, members }: GroupList, zone: number, serial: number): Uint8Array[] {
  const groupId = BigInt(id);
  const shared = { zone: BigInt(zone), serial: BigInt(serial), groupId, memberCount: members.length };
  const header = { ...shared, groupIdAgain: groupId, groupType: type, name, channels: [id, id, id, id] };
  return [
    encode(WORLD_SERVER_MESSAGES.groupHeader, header),
    encode(WORLD_SERVER_MESSAGES.groupBegin, shared),
    ...chunksOf(MEMBERS_PER_MESSAGE, members).map((chunk) =>
      encode(WORLD_SERVER_MESSAGES.groupMembers, { ...shared, members: chunk }),
    ),
    encode(WORLD_SERVER_MESSAGES.groupEnd, shared),
  ];
}

const PLAYER_SCRIPT = '/Chara/Player/Player_work';
const OWN_PARAMETERS = [PLAYER_SCRIPT, false, false, false, true, 0, false, ...Array<number>(20).fill(0), true];
const OTHERS_PARAMETERS = [PLAYER_SCRIPT, false, false, false, false, false, true];

export const playerScript = (id: number, isOwn: boolean): GivenTo<typeof WORLD_SERVER_MESSAGES.bindScript> => ({
  objectName: `_pc${String(id).padStart(8, '0')}`,
  className: 'Player',
  parameters: isOwn ? OWN_PARAMETERS : OTHERS_PARAMETERS,
});
