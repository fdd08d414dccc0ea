import { unlessMalformed } from '../../common/codec/malformed.ts';
import { describeFrame } from '../codec/capture.ts';
import type { Frame } from '../codec/frames.ts';

/** Describes a frame for the log. Raw bytes are hidden, since they might hold secrets. */
export function describeForLog(frame: Frame, from: 'client' | 'server'): object {
  const size = frame.payload.length;
  // An entity is created and initialised in one stream, so entity types need not be kept between frames.
  const description = unlessMalformed(() => describeFrame(frame, from, new Map()));
  if (!description) return { packet: 'malformed', size };
  return { packet: description.name, size, fields: JSON.parse(JSON.stringify(description.fields, hideSecrets)) };
}

const hideSecrets = (name: string, value: unknown): unknown =>
  name === 'key' || value instanceof Uint8Array ? 'hidden' : value;
