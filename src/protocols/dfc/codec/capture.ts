// Reads recorded traffic: frames of both directions, back to back, or one bare channel message.

import { MalformedError } from '../../../base/errors.ts';
import type { CapturedPacket, CaptureKeys } from '../../common/codec/capture.ts';
import { unlessMalformed } from '../../common/codec/malformed.ts';
import { readClientMessage } from './client-messages.ts';
import type { EntityTypes } from './entities.ts';
import { decodeFrame, type Frame, FrameType, frameSize, Route, structureOf } from './frames.ts';
import { gatewayMessageOf, isOnChannel } from './gateway-messages.ts';
import { readServerMessage } from './server-messages.ts';
import { Reader } from './values.ts';

type Side = 'client' | 'server';
type Description = Pick<CapturedPacket, 'name' | 'fields' | 'tail'>;

/** A heartbeat and its answer can be the same bytes, and then both are taken for the client's. */
function guessSender({ type, route, source }: Frame): Side {
  const isServers = source === Route.channels || route === Route.channels || route === Route.opening;
  return isServers && type !== FrameType.plainGateway && type !== FrameType.plainChannel ? 'server' : 'client';
}

/** Describes a frame's content. `types` keeps entity types from one call to the next. */
export function describeFrame(frame: Frame, from: Side, types: EntityTypes): Description {
  if (!isOnChannel(frame, from)) {
    const { kind, ...fields } = gatewayMessageOf(frame) ?? { kind: 'unknown', bytes: frame.payload };
    return { name: kind, fields };
  }
  return describeMessage(frame.payload, from, types);
}

function describeMessage(payload: Uint8Array, from: Side, types: EntityTypes): Description {
  const reader = new Reader(payload);
  const { kind, ...fields } = from === 'client' ? readClientMessage(reader) : readServerMessage(reader, types);
  return { name: kind, fields, tail: reader.left > 0 ? reader.rest() : undefined };
}

function isWholeFrames(bytes: Uint8Array): boolean {
  let offset = 0;
  while (offset < bytes.length) offset += unlessMalformed(() => frameSize(bytes.subarray(offset))) ?? Infinity;
  return offset === bytes.length;
}

/** Some channel numbers equal frame types, so only an exact parse counts as a bare message. */
function bareMessageIn(bytes: Uint8Array, side: Side | undefined): CapturedPacket | undefined {
  for (const from of side ? [side] : (['client', 'server'] as const)) {
    const message = unlessMalformed(() => describeMessage(bytes, from, new Map()));
    if (message && message.name !== 'unknown' && !message.tail)
      return { name: message.name, type: bytes[0], offset: 0, size: bytes.length, fields: { from, ...message.fields } };
  }
  return undefined;
}

export function readCapture(bytes: Uint8Array, keys: CaptureKeys): Iterable<CapturedPacket> {
  const bare = isWholeFrames(bytes) ? undefined : bareMessageIn(bytes, keys.from);
  return bare ? [bare] : readFrames(bytes, keys);
}

function* readFrames(bytes: Uint8Array, keys: CaptureKeys): Generator<CapturedPacket> {
  const types: EntityTypes = new Map();
  const counters = { client: 0, server: 0 };
  let offset = 0;
  try {
    while (offset < bytes.length) {
      const rest = bytes.subarray(offset);
      const [frame, size = 0] = [decodeFrame(rest), frameSize(rest)];
      const { type, route, source } = frame;
      const from = keys.from ?? guessSender(frame);
      const { name, fields, tail } = describeFrame(frame, from, types);
      const envelope = { structure: structureOf(type), ...(route && { route }), ...(source && { source }) };
      const place = { offset, size, frame: { from, counter: ++counters[from] } };
      yield { name, type, ...place, fields: { ...envelope, ...fields }, tail };
      offset += size;
    }
  } catch (error) {
    if (!(error instanceof MalformedError)) throw error;
    throw new MalformedError(`bad bytes in the frame at offset ${offset}: ${error.message}`);
  }
}
