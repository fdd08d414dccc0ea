import { packetLayout } from '../codec.ts';
import { fixedText, i8, i32 } from '../fields.ts';

export const systemMessage = packetLayout('systemMessage', 0x44, 1, {
  op: i8,
  code: i32,
  number1: i32,
  number2: i32,
  text1: fixedText(65),
  text2: fixedText(65),
});
