import iconv from 'iconv-lite';

const SAMPLE_BYTES = 256;

/** By its byte-order mark, or else by the zero byte that it gives every ASCII character. */
export function isUtf16(bytes: Uint8Array): boolean {
  if ((bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] === 0xfe && bytes[1] === 0xff)) return true;
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  return sample.filter((byte) => byte === 0).length > sample.length / 4;
}

/** UTF-8, or the UTF-16 that Notepad and PowerShell write. A byte-order mark is dropped. */
export function decodeUnicode(bytes: Uint8Array): string {
  return iconv.decode(bytes, isUtf16(bytes) ? 'utf-16' : 'utf-8');
}
