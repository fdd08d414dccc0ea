export const fromHex = (hex: string) => new Uint8Array(Buffer.from(hex, 'hex'));
export const toHex = (bytes: Uint8Array) => Buffer.from(bytes).toString('hex');

/** `bytes` cut into copies of the given sizes, which repeat. */
export function chunked(bytes: Uint8Array, sizes: number[]) {
  const chunks: Uint8Array[] = [];
  for (let at = 0; at < bytes.length; at += chunks[chunks.length - 1].length) {
    chunks.push(new Uint8Array(bytes.subarray(at, at + sizes[chunks.length % sizes.length])));
  }
  return chunks;
}
