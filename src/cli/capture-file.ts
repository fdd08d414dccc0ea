// Reads recorded traffic from a file or stdin, as raw bytes or as hex text.
import { createReadStream } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { decodeFile } from '../base/decode-file.ts';
import { UserError } from '../base/errors.ts';
import { parseHex } from './hex.ts';

const MAX_INPUT_MIB = 16;
const STDIN = '-';
/** Requires four bytes of hex, because raw data can begin with one or two by chance. */
const STARTS_AS_HEX = /^\s*((0x)?[\da-f]{2}[\s,:;-]*){4}/i;
const CONTROL_CHARACTER = /[^\P{Cc}\s]/u;

export async function readCaptureFile(path: string): Promise<Uint8Array> {
  const source = path === STDIN ? 'stdin' : path;
  const contents = await readBounded(path, source);
  const text = textOf(contents);
  return text === undefined ? new Uint8Array(contents) : parseHex(text, source);
}

async function readBounded(path: string, source: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of (path === STDIN ? process.stdin : createReadStream(path)) as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > MAX_INPUT_MIB * 2 ** 20) {
        throw new UserError(`${source} is larger than ${MAX_INPUT_MIB} MiB; inspect it in parts`);
      }
      chunks.push(chunk);
    }
  } catch (error) {
    const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
    throw reason ? new UserError(`cannot read ${source}: ${reason}; name a file of raw bytes or of hex`) : error;
  }
  return Buffer.concat(chunks);
}

/** Returns undefined for raw bytes. Their size fields contain zeros, which text does not. */
function textOf(contents: Buffer): string | undefined {
  // DOS tools end a text file with Ctrl-Z.
  const text = decodeFile(contents, 'windows-1252').replace(/\cZ$/, '');
  return STARTS_AS_HEX.test(text) || !CONTROL_CHARACTER.test(text) ? text : undefined;
}
