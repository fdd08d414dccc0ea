// The ArchRust client's extensions, version 1.0.
import { packetLayout } from '../codec.ts';
import { bytes, i32, text, u8, u16, u32, utf8 } from '../fields.ts';

export const EXTENSION_VERSION = { versionMajor: 1, versionMinor: 0 } as const;
/** All but the first are aushard's own. Each is at version 1. */
export const Capability = {
  addOns: 'addon-msg',
  utf8: 'utf-8',
  heartbeat: 'heartbeat',
  questUi: 'quest-ui',
  doors: 'doors',
} as const;
/** The server's own add-on message, with no payload, by which a client knows that the connection is alive. */
export const HEARTBEAT_PREFIX = 'AC.heartbeat';
/** The server's own add-on message: the place in the login queue, in decimal digits. */
export const QUEUE_PREFIX = 'AC.queue';

export const ExtensionOp = { hello: 0, helloAck: 1, addOnSend: 2, addOnReceive: 3, result: 4 } as const;
export const AddOnChannel = { whisper: 1, say: 2, party: 3, guild: 4 } as const;
export const AddOnResult = {
  badPrefix: 1,
  tooLong: 2,
  tooFast: 3,
  offline: 4,
  notAvailable: 5,
  notInGroup: 6,
  forbidden: 7,
  recipientUnable: 8,
} as const;

export const extension = {
  ...packetLayout('extension', 0xac, 4, {
    op: u8,
    requestId: u32,
    versionMajor: u16,
    versionMinor: u16,
    software: utf8,
    capabilities: text,
    maxPayload: u16,
    rateBurst: u16,
    ratePerSecond: u16,
    prefix: text,
    channel: u8,
    target: text,
    senderCid: i32,
    senderName: text,
    payload: bytes,
    result: u8,
    language: text,
    languages: text,
    textKind: text,
    textIds: bytes,
    texts: bytes,
  }),
  isOpenEnded: true,
};

export const listCapabilities = (names: readonly string[]): string => names.map((name) => `${name}/1`).join(';');

/** Matches any version, since a client that supports a later one also supports version 1. */
export const hasCapability = (list: string, name: string): boolean =>
  list.split(';').some((entry) => /^(.*)\/[1-9]\d*$/.exec(entry.trim())?.[1] === name);
