/** Plain RC4, from the start of the key stream. Encrypts and decrypts. */
export function rc4(key: Uint8Array, data: Uint8Array): Uint8Array {
  const state = new Uint8Array(256).map((_, index) => index);
  const swap = (a: number, b: number): void => {
    [state[a], state[b]] = [state[b], state[a]];
  };
  for (let i = 0, j = 0; i < 256; i++) {
    j = (j + state[i] + key[i % key.length]) & 0xff;
    swap(i, j);
  }

  const result = new Uint8Array(data.length);
  for (let at = 0, i = 0, j = 0; at < data.length; at++) {
    i = (i + 1) & 0xff;
    j = (j + state[i]) & 0xff;
    swap(i, j);
    result[at] = data[at] ^ state[(state[i] + state[j]) & 0xff];
  }
  return result;
}
