/** UTF-8, or the UTF-16 with a byte order mark that Notepad and PowerShell write. The mark is dropped. */
export function decodeUnicode(bytes: Uint8Array): string {
  return new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8').decode(bytes);
}
