import { MalformedError } from '../../../base/errors.ts';
import { describeFrame } from '../codec/capture.ts';
import type { Frame } from '../codec/frames.ts';

/** Describes a frame for the log. Raw bytes are hidden, since they might hold secrets. */
export function describeForLog(frame: Frame, from: 'client' | 'server'): object {
  const size = frame.payload.length;
  try {
    // An entity is created and initialised in one stream, so entity types need not be kept between frames.
    const { name, fields } = describeFrame(frame, from, new Map());
    const shown = JSON.stringify(fields, (key, value) =>
      key === 'key' || value instanceof Uint8Array ? 'hidden' : value,
    );
    return { packet: name, size, fields: JSON.parse(shown) };
  } catch (error) {
    if (!(error instanceof MalformedError)) throw error;
    return { packet: 'malformed', size };
  }
}
