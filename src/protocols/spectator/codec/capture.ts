import type { CapturedPacket, CaptureKeys } from '../../common/codec/capture.ts';
import { decodeContent } from './blocks.ts';
import { readBlocks } from './framing.ts';
import { unwrapSegment } from './wrapping.ts';

/** Reads one segment. With a key it is unwrapped first, and offsets refer to the unwrapped bytes. */
export function* readCapture(bytes: Uint8Array, { key }: CaptureKeys): Generator<CapturedPacket> {
  for (const block of readBlocks(key ? unwrapSegment(bytes, key) : bytes)) {
    const { marker, offset, param, size, timeMs } = block;
    const { fields, name, tail, type } = decodeContent(block);
    yield { name, type, offset, size, fields: { marker, timeMs, param, ...fields }, ...(tail.length > 0 && { tail }) };
  }
}
