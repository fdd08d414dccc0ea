// The handshake, login, world entry, return to the lobby, and reconnection.
import { layout, packetLayout } from '../codec.ts';
import { bytes, fixedBytes, fixedText, i8, i16, i32, mini, u8, u32, u64, vec3, zeroEndedText } from '../fields.ts';

export const HandshakeOp = { request: 0, serverKey: 1, clientKey: 2, complete: 3, setAlgorithm: 6 } as const;

export const handshake = packetLayout('handshake', 0x48, 1, { op: i8, key: bytes });

export const WorldOp = { requestList: 0, list: 2 } as const;

export const world = packetLayout('world', 0x18, 1, {
  op: i8,
  name: fixedText(32),
  status: i16,
  list: zeroEndedText,
  region: fixedText(32),
});

export const LoginOp = {
  hashKey: 0,
  signIn: 1,
  chooseWorld: 3,
  characterName: 4,
  endOfNames: 5,
  listCharacters: 6,
  endOfCharacters: 7,
  goToWorld: 8,
  creationScreen: 10,
  create: 11,
  created: 12,
  delete: 13,
  refused: 15,
} as const;

export const LoginResult = {
  wrongCredentials: 0,
  malformed: 1,
  banned: 2,
  nameTaken: 7,
  noFreeSlot: 8,
  nameNotAllowed: 12,
  worldNotReady: 15,
  guildMaster: 19,
} as const;

const charInfo = layout('charInfo', 2, {
  tid: i32,
  name: fixedText(49),
  count: i32,
  slot: i32,
  currentRace: i32,
  race: i32,
  hair: i32,
  face: i32,
  newName: fixedText(49),
  jumpEvent: i32,
});

export const login = packetLayout('login', 0x0d, 2, {
  op: i8,
  hashKey: fixedText(32),
  account: fixedBytes(49),
  accountLength: i8,
  password: fixedBytes(65),
  passwordLength: i8,
  cid: i32,
  world: fixedText(32),
  charInfo: mini(charInfo),
  serverInfo: mini(layout('serverInfo', 1, { address: fixedText(23) })),
  result: i32,
  version: mini(layout('versionInfo', 1, { major: i32, minor: i32 })),
  authText: fixedText(2049),
  challenge: fixedText(5),
  limited: i32,
  protected: i32,
});

export const ManagerOp = { enter: 2, inGame: 7, loadMap: 8, mapLoaded: 9, ticket: 11, keepalive: 13 } as const;

export const charManager = packetLayout('charManager', 0x03, 4, {
  op: i8,
  account: fixedText(12),
  number: i32,
  name: fixedText(49),
  cid: i32,
  position: vec3,
  authKey: i32,
  clientData: fixedBytes(248),
});

export const ReturnOp = { request: 1, refused: 2, granted: 5, showKey: 6, complete: 7 } as const;

export const returnToLogin = packetLayout('returnToLogin', 0x2f, 1, {
  op: i8,
  cid: i32,
  account: fixedText(49),
  group: fixedText(32),
  address: fixedText(25),
  key: i32,
});

export const ReconnectOp = { request: 1, answer: 2 } as const;

export const reconnect = packetLayout('reconnect', 0x63, 4, {
  op: i8,
  cid: i32,
  name: fixedText(48),
  account: fixedText(1024),
  password: fixedBytes(1024),
  key: i32,
  accepted: i8,
});

export const config = packetLayout('config', 0x01, 4, { dropItemOnDeath: i32, expLossOnDeath: i32, testServer: i8 });

export const timer = packetLayout('timer', 0x11, 1, {
  speed: u8,
  gameTimeMs: u64,
  unixSeconds: u32,
  zoneOffsetSeconds: u32,
});

const adminCharacter = layout('adminCharacter', 1, {
  op: i8,
  cid: i32,
  name: fixedText(49),
  level: i16,
  flag: i8,
  account: fixedText(49),
});

export const admin = packetLayout('admin', 0x12, 2, {
  op: i8,
  cid: i32,
  gm: mini(adminCharacter),
  f3: bytes,
  f4: bytes,
  f5: bytes,
  f6: bytes,
  f7: bytes,
  f8: bytes,
  f9: bytes,
  f10: bytes,
  f11: bytes,
  f12: bytes,
  f13: bytes,
  f14: bytes,
});
