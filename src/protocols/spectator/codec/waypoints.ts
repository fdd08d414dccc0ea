// Block 61: where units are, and where they are going.
import { counted, type Field, f32, i8, i16, u8, u16, u32 } from './fields.ts';

export type Waypoint = readonly [x: number, y: number];

export interface UnitPath {
  /** Absent if there are no waypoints. */
  readonly entity?: number;
  /** Present for a teleport: a counter that differs from the unit's previous teleport. */
  readonly teleport?: number;
  /** The first is where the unit is now. */
  readonly waypoints: readonly Waypoint[];
}

export interface Waypoints {
  /** The raw timestamp, since some writers put a counter there. If present, it is written instead of `stampSeconds`. */
  readonly stamp?: Uint8Array;
  readonly stampSeconds: number;
  readonly units: readonly UnitPath[];
}

export const MAX_STEPS = 32_767;

const maskBytesFor = (waypoints: number): number => Math.ceil((waypoints - 1) / 4);

// Coordinates form one flat list: x, y, x, y. Mask bit n is set if coordinate n + 2 is a one-byte delta from coordinate
// n.
const unitPath: Field<UnitPath> = {
  read(reader) {
    const head = u8.read(reader);
    const count = head >> 1;
    if (count === 0) return { waypoints: [] };
    const entity = u32.read(reader);
    const jump = head & 1 ? { teleport: u8.read(reader) } : {};
    const mask = reader.takeBytes(maskBytesFor(count));
    const flat = [i16.read(reader), i16.read(reader)];
    for (let bit = 0; flat.length < 2 * count; bit++) {
      const isRelative = (mask[bit >> 3] >> (bit & 7)) & 1;
      // The sum wraps, as it is an i16.
      flat.push(isRelative ? ((flat[bit] + i8.read(reader)) << 16) >> 16 : i16.read(reader));
    }
    return { entity, ...jump, waypoints: Array.from({ length: count }, (_, at) => [flat[2 * at], flat[2 * at + 1]]) };
  },

  write(writer, { entity = 0, teleport, waypoints }) {
    if (waypoints.length === 0) return u8.write(writer, 0);
    const flat = waypoints.flat();
    const stray = flat.find((steps) => steps !== (steps << 16) >> 16);
    if (stray !== undefined) throw new RangeError(`a waypoint at ${stray} does not fit in 16 bits`);
    u8.write(writer, 2 * waypoints.length + (teleport === undefined ? 0 : 1));
    u32.write(writer, entity);
    if (teleport !== undefined) u8.write(writer, teleport);
    const maskAt = writer.appendZeros(maskBytesFor(waypoints.length));
    for (const [index, steps] of flat.entries()) {
      const bit = index - 2;
      const difference = steps - flat[bit];
      if (bit >= 0 && difference >= -128 && difference <= 127) {
        writer.bytes[maskAt + (bit >> 3)] |= 1 << (bit & 7);
        i8.write(writer, difference);
      } else i16.write(writer, steps);
    }
  },
};

const units = counted(u16, unitPath);

export const waypoints: Field<Waypoints> = {
  read(reader) {
    const stampSeconds = f32.read(reader);
    const stamp = reader.bytes.subarray(reader.offset - 4, reader.offset);
    return { stamp, stampSeconds, units: units.read(reader) };
  },
  write(writer, value) {
    if (value.stamp) writer.append(value.stamp);
    else f32.write(writer, value.stampSeconds);
    units.write(writer, value.units);
  },
};
