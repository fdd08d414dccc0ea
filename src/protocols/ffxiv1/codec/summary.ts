// What the character screen shows of a character.
import { BinaryWriter } from '../../common/codec/binary.ts';
import { array, type Field, struct, u8, u16, u32, u64, usually } from './fields.ts';
import { toGameBase64 } from './looks.ts';

const SUMMARY_LOOKS = 27;

// Three runs of fixed fields. A text lies between the first two, and two texts between the last two.
const HEAD = struct({ unknown00: [0x00, usually(u32, 0x4c0)], unknown04: [0x04, usually(u32, 0x2323_27ea)] });
export const BODY = struct({
  unknown00: [0x00, usually(u32, 28)],
  unknown04: [0x04, usually(u32, 4)],
  model: [0x08, u32],
  looks: [0x0c, array(SUMMARY_LOOKS, 4, u32)],
  timeMs: [0x78, u64],
  class: [0x80, u8],
  level: [0x81, u16],
  job: [0x83, u8],
  unknown84: [0x84, usually(u16, 1)],
  tribe: [0x86, u8],
  unknown87: [0x87, usually(u32, 0xe222_22aa)],
});
export const TAIL = struct({
  guardian: [0x00, u8],
  month: [0x01, u8],
  day: [0x02, u8],
  unknown03: [0x03, usually(u16, 0x17)],
  unknown05: [0x05, usually(u32, 4)],
  unknown09: [0x09, usually(u32, 4)],
  town: [0x1d, u32],
  townAgain: [0x21, u32],
});
export const [HEAD_BYTES, BODY_BYTES, TAIL_BYTES] = [0x08, 0x8b, 0x25];
export const PLACES = ['prv0Inn01', 'defaultTerritory'];

export interface Summary
  extends Readonly<
    Record<'model' | 'class' | 'level' | 'job' | 'tribe' | 'guardian' | 'month' | 'day' | 'town', number>
  > {
  readonly name: string;
  readonly looks: readonly number[];
  /** Unix time. */
  readonly timeMs: bigint;
}

export function encodeSummary(summary: Summary): string {
  const out = new BinaryWriter();
  const put = <In>(field: Field<unknown, In>, size: number, value: In): void => {
    const at = out.appendZeros(size);
    field.write(out.view, at, value);
  };
  const putText = (value: string): void => {
    const bytes = new TextEncoder().encode(`${value}\0`);
    out.u32(bytes.length).raw(bytes);
  };
  put(HEAD, HEAD_BYTES, {});
  putText(summary.name);
  put(BODY, BODY_BYTES, { ...summary, looks: summary.looks.slice(0, SUMMARY_LOOKS) });
  for (const place of PLACES) putText(place);
  put(TAIL, TAIL_BYTES, { ...summary, townAgain: summary.town });
  return toGameBase64(out.copy());
}
