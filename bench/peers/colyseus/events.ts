// The custom protocol. A message is a list of events: a kind, an id and, except for `vanished`, a move's two ends.
import type { Player } from './player.ts';

export const EVENTS = 1;
export const Kind = { appeared: 0, moved: 1, vanished: 2 } as const;

const HEAD_BYTES = 5;
const MOVE_BYTES = 16;

const event = new Uint8Array(HEAD_BYTES + MOVE_BYTES);
const head = event.subarray(0, HEAD_BYTES);
const fields = new DataView(event.buffer);

/** The returned bytes are valid until the next call. */
export function encodeEvent(kind: number, { id, x, z, toX, toZ }: Player<unknown>): Uint8Array {
  fields.setUint8(0, kind);
  fields.setUint32(1, id, true);
  if (kind === Kind.vanished) return head;
  fields.setFloat32(HEAD_BYTES, x, true);
  fields.setFloat32(HEAD_BYTES + 4, z, true);
  fields.setFloat32(HEAD_BYTES + 8, toX, true);
  fields.setFloat32(HEAD_BYTES + 12, toZ, true);
  return event;
}

export function* decodeEvents(message: Uint8Array): Generator<{ kind: number; id: number }> {
  const view = new DataView(message.buffer, message.byteOffset, message.length);
  for (let at = 0; at < message.length; at += HEAD_BYTES + (message[at] === Kind.vanished ? 0 : MOVE_BYTES))
    yield { kind: message[at], id: view.getUint32(at + 1, true) };
}
