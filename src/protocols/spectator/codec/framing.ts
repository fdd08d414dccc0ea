// A segment is blocks end to end. Each header may leave out what it shares with the block before.
import { MalformedError } from '../../../base/errors.ts';
import { BinaryReader, BinaryWriter } from '../../common/codec/binary.ts';

const Short = { time: 0x80, type: 0x40, param: 0x20, length: 0x10 } as const;
const RELATIVE = Short.time | Short.type | Short.param;
const GAME_CHANNEL = 3;
/** Readers disagree on the sign of a larger step. */
const MAX_PARAM_STEP = 127;

export interface Block {
  /** Whole milliseconds. */
  readonly timeMs: number;
  readonly type: number;
  readonly param: number;
  readonly content: Uint8Array;
}

export interface FramedBlock extends Block {
  readonly marker: number;
  /** `offset` and `size` include the header. */
  readonly offset: number;
  readonly size: number;
}

/** Yields the blocks up to any bad one, then throws. Contents share the segment's memory. */
export function* readBlocks(segment: Uint8Array): Generator<FramedBlock> {
  const reader = new BinaryReader(segment);
  let block: FramedBlock | undefined;
  while (reader.left > 0) {
    const { offset } = reader;
    try {
      block = readBlock(reader, block);
    } catch (error) {
      if (!(error instanceof MalformedError)) throw error;
      throw new MalformedError(`the block at offset ${offset} is bad: ${error.message}`);
    }
    yield block;
  }
}

function readBlock(reader: BinaryReader, previous: Block | undefined): FramedBlock {
  const { offset, view } = reader;
  const marker = reader.u8();
  if (!previous && marker & RELATIVE) throw new MalformedError('it is the first, but refers to one before it');
  const timeMs =
    previous && marker & Short.time
      ? previous.timeMs + reader.u8()
      : Math.round(1_000 * view.getFloat32(reader.take(4), true));
  if (!Number.isFinite(timeMs)) throw new MalformedError('its time is not a number');
  const length = marker & Short.length ? reader.u8() : reader.u32();
  const type = previous && marker & Short.type ? previous.type : reader.u8();
  const param = previous && marker & Short.param ? (previous.param + reader.u8()) >>> 0 : reader.u32();
  const content = reader.takeBytes(length);
  return { marker, timeMs, type, param, content, offset, size: reader.offset - offset };
}

/** Writes the one canonical form. Times are exact up to 16,384 s, where a 32-bit float loses the milliseconds. */
export class SegmentWriter {
  private readonly out = new BinaryWriter();
  private previous: Block | undefined;

  get length(): number {
    return this.out.length;
  }

  add(block: Block): void {
    const { out, previous = block } = this;
    const { content, param, timeMs, type } = block;
    const marker = GAME_CHANNEL | (this.previous ? shortFormsOf(block, previous) : 0);
    out.u8(marker);
    if (marker & Short.time) out.u8(timeMs - previous.timeMs);
    else {
      const at = out.reserve(4);
      out.view.setFloat32(at, timeMs / 1_000, true);
    }
    if (marker & Short.length) out.u8(content.length);
    else out.u32(content.length);
    if (!(marker & Short.type)) out.u8(type);
    if (marker & Short.param) out.u8(param - previous.param);
    else out.u32(param);
    out.append(content);
    this.previous = block;
  }

  /** Returns the segment, and begins another. */
  take(): Uint8Array {
    const segment = this.out.copy();
    this.out.length = 0;
    this.previous = undefined;
    return segment;
  }
}

function shortFormsOf(block: Block, previous: Block): number {
  const isUpTo = (value: number, max: number): boolean => value >= 0 && value <= max;
  return (
    (isUpTo(block.timeMs - previous.timeMs, 0xff) ? Short.time : 0) |
    (block.content.length <= 0xff ? Short.length : 0) |
    (block.type === previous.type ? Short.type : 0) |
    (isUpTo(block.param - previous.param, MAX_PARAM_STEP) ? Short.param : 0)
  );
}
