import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { MalformedError, UserError } from '../base/errors.ts';
import { EntryParser } from './entries.ts';
import { BLOCK_HEADER_BYTES, checksumOf, type Entry, FORMAT, SIGNATURE } from './format.ts';

const FIRST_LINE = new RegExp(`^${SIGNATURE}(\\d{1,6})\\n`);
const MAX_FIRST_LINE_BYTES = SIGNATURE.length + 7;
const SCAN_BYTES = 65_536;
/** A block is one tick's input, and is read whole. */
const MAX_BLOCK_BYTES = 2 ** 28;

/** Reads a recording's entries lazily. A truncated recording ends with its last whole tick. */
export function* readRecording(file: string): Generator<Entry, void> {
  const descriptor = open(file);
  try {
    const { size } = fstatSync(descriptor);
    const read = (position: number, length: number): Buffer => {
      const bytes = Buffer.alloc(Math.min(length, size - position));
      return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, position));
    };
    // After a power cut, a file may end in zeros. Zeros followed by data are damage.
    const endsInZerosFrom = (position: number): boolean => {
      for (let at = position; at < size; at += SCAN_BYTES) if (read(at, SCAN_BYTES).some(Boolean)) return false;
      return true;
    };
    const damagedAt = (position: number, cause: string): UserError =>
      new UserError(`${file} is damaged at byte ${position}; cut it off there to replay what comes before (${cause})`);
    const parser = new EntryParser();
    const entriesIn = (block: Buffer, position: number): Entry[] => {
      try {
        return parser.parse(block);
      } catch (error) {
        throw error instanceof MalformedError ? damagedAt(position, error.message) : error;
      }
    };

    for (let at = lengthOfFirstLine(file, read(0, MAX_FIRST_LINE_BYTES)); at + BLOCK_HEADER_BYTES <= size; ) {
      const header = read(at, BLOCK_HEADER_BYTES);
      if (header.readInt32LE(0) !== ~header.readInt32LE(4)) {
        if (endsInZerosFrom(at + BLOCK_HEADER_BYTES - 1)) return;
        throw damagedAt(at, "a block's length is spoiled");
      }
      const length = header.readUint32LE(0);
      const end = at + BLOCK_HEADER_BYTES + length;
      if (end > size) return;
      if (length > MAX_BLOCK_BYTES) throw damagedAt(at, `a block claims ${length} bytes`);
      const block = read(at + BLOCK_HEADER_BYTES, length);
      if (checksumOf(block) !== header.readUint32LE(8)) {
        if (endsInZerosFrom(end - 1)) return;
        throw damagedAt(at, "a block's checksum is wrong");
      }
      yield* entriesIn(block, at);
      at = end;
    }
  } finally {
    closeSync(descriptor);
  }
}

function open(file: string): number {
  try {
    const descriptor = openSync(file, 'r');
    if (fstatSync(descriptor).isFile()) return descriptor;
    closeSync(descriptor);
  } catch (error) {
    throw new UserError(`cannot read ${file} (${(error as NodeJS.ErrnoException).code}); check the path`);
  }
  throw new UserError(`${file} is not a file; name the one that start --record wrote`);
}

function lengthOfFirstLine(file: string, start: Buffer): number {
  const [line, format] = FIRST_LINE.exec(start.toString('latin1')) ?? [];
  if (line === undefined) throw new UserError(`${file} is not a recording; make one with start --record`);
  if (Number(format) !== FORMAT)
    throw new UserError(`${file} has format ${format}, and this version reads up to ${FORMAT}; upgrade aushard`);
  return line.length;
}
