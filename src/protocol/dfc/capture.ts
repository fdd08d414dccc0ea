// Reads recorded traffic: frames of both directions, back to back.
import { MalformedError } from '../../messages/errors.ts';
import type { CapturedPacket, CaptureKeys } from '../common/capture.ts';
import { readClientMessage } from './client-messages.ts';
import type { EntityTypes } from './entities.ts';
import { decodeFrame, type Frame, FrameType, frameSize, Route, structureOf } from './frames.ts';
import { gatewayMessageOf, isOnChannel } from './gateway-messages.ts';
import { readServerMessage } from './server-messages.ts';
import { Reader } from './values.ts';

type Side = 'client' | 'server';

/** A heartbeat and its answer can be the same bytes, and then both are taken for the client's. */
function guessSender({ type, route, source }: Frame): Side {
  const isServers = source === Route.channels || route === Route.channels || route === Route.opening;
  return isServers && type !== FrameType.plainGateway && type !== FrameType.plainChannel ? 'server' : 'client';
}

/** What a frame holds. Entities' `types` are kept from one call to the next. */
export function describeFrame(
  frame: Frame,
  from: Side,
  types: EntityTypes,
): Pick<CapturedPacket, 'name' | 'fields' | 'tail'> {
  if (!isOnChannel(frame, from)) {
    const { kind, ...fields } = gatewayMessageOf(frame) ?? { kind: 'unknown', bytes: frame.payload };
    return { name: kind, fields };
  }
  const reader = new Reader(frame.payload);
  const { kind, ...fields } = from === 'client' ? readClientMessage(reader) : readServerMessage(reader, types);
  return { name: kind, fields, tail: reader.left > 0 ? reader.rest() : undefined };
}

export function* readCapture(bytes: Uint8Array, keys: CaptureKeys): Generator<CapturedPacket> {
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
