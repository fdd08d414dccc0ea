import { packetLayout } from '../codec.ts';
import { fixedBytes, fixedText, i8, i16, i32, numbers, u32 } from '../fields.ts';

export const friend = packetLayout('friend', 0x2b, 4, {
  op: i8,
  cid: i32,
  name: fixedText(33),
  flags: u32,
  region: i32,
  mentor: i32,
  result: i32,
});

/** The client's own list, which shares its type with `friend`. `names` is 30 names of 33 bytes. */
export const ignoreList = {
  ...packetLayout('ignoreList', 0x2b, 4, {
    op: i8,
    cid: i32,
    count: i16,
    names: fixedBytes(990),
    flags: numbers(u32, 30),
  }),
  whenOp: 15,
};
