// Parses hex in the common notations: plain, separated, or prefixed with `0x` or `\x`.
import { UsageError } from '../base/errors.ts';

const PREFIXES = /0x|\\x/gi;
const WORDS = /[^\s,:;-]+/g;

/** Returns the bytes, or throws a `UsageError` that begins with `source`. */
export function parseHex(text: string, source: string): Uint8Array {
  // A prefix also separates, so each becomes an x at the start of a word.
  const marked = text.replace(PREFIXES, ' x');
  const refuse = (index: number, problem: string): never => {
    const line = marked.slice(0, index).split(/\r\n|\r|\n/).length;
    const where = /[\r\n]/.test(text) ? `${source}:${line}` : source;
    throw new UsageError(`${where}: ${problem}; give only hex, two digits to a byte, as xxd -p prints it`);
  };

  let digits = '';
  let lastIndex = 0;
  for (const { 0: word, index } of marked.matchAll(WORDS)) {
    const hasPrefix = word.startsWith('x');
    const run = hasPrefix ? word.slice(1) : word;
    const stray = /[^\da-f]/iu.exec(run);
    if (stray) refuse(index, `${JSON.stringify(stray[0])} is not a hex digit`);
    if (run === '') refuse(index, 'no digits follow a prefix');
    const isMidByte = digits.length % 2 === 1;
    if (hasPrefix && isMidByte) refuse(lastIndex, 'a byte has only one digit');
    // A wrapped line may split a byte, but a digit on its own could be either half of one.
    if (!hasPrefix && !isMidByte && run.length === 1) refuse(index, 'a byte has only one digit');
    digits += hasPrefix ? run.padStart(2, '0') : run;
    lastIndex = index;
  }
  if (digits.length % 2 === 1) refuse(lastIndex, 'the number of digits is odd');
  return new Uint8Array(Buffer.from(digits, 'hex'));
}
