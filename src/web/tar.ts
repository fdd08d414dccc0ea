// The plainest ustar archive: files with short ASCII names.

const BLOCK_BYTES = 512;

export const TAR_END = new Uint8Array(2 * BLOCK_BYTES);

const octal = (value: number, digits: number): string => `${value.toString(8).padStart(digits, '0')}\0`;

export function tarEntry(name: string, bytes: Uint8Array, unixMs: number): Uint8Array {
  const entry = Buffer.alloc(BLOCK_BYTES * (1 + Math.ceil(bytes.length / BLOCK_BYTES)));
  const [mode, owner, time] = [octal(0o644, 7), octal(0, 7), octal(Math.floor(unixMs / 1_000), 11)];
  const [blankChecksum, plainFile] = [' '.repeat(8), '0'];
  entry.write(name, 0, 100);
  entry.write(mode + owner + owner + octal(bytes.length, 11) + time + blankChecksum + plainFile, 100);
  entry.write('ustar\x0000', 257);
  const checksum = entry.subarray(0, BLOCK_BYTES).reduce((sum, byte) => sum + byte, 0);
  entry.write(octal(checksum, 6), 148);
  entry.set(bytes, BLOCK_BYTES);
  return entry;
}
