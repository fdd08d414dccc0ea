/** A seeded random number generator (xoshiro128**). */
export class Random {
  readonly state = new Int32Array(4);

  /** `seed` is any safe whole number. */
  constructor(seed: number) {
    const high = Math.floor(seed / 2 ** 32);
    for (let word = 0; word < 4; word++) this.state[word] = scramble(scramble((seed | 0) + word * 0x9e37_79b9) ^ high);
  }

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    const { state } = this;
    const result = Math.imul(rotate(Math.imul(state[1], 5), 7), 9);
    const shifted = state[1] << 9;
    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= shifted;
    state[3] = rotate(state[3], 11);
    return (result >>> 0) / 2 ** 32;
  }

  /** A whole number from 0 to `limit` − 1. */
  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }

  /** A whole number from `min` to `max`, both included. */
  whole(min: number, max: number): number {
    return min + this.below(max - min + 1);
  }

  between(min: number, max: number): number {
    return min + this.fraction() * (max - min);
  }
}

export function seedFromText(text: string): number {
  let seed = 0;
  for (let at = 0; at < text.length; at++) seed = scramble(seed + text.charCodeAt(at));
  return seed >>> 0;
}

function rotate(word: number, bits: number): number {
  return (word << bits) | (word >>> (32 - bits));
}

/** MurmurHash3's finaliser, so that neighbouring seeds give unrelated streams. */
function scramble(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85eb_ca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2_ae35);
  return word ^ (word >>> 16);
}
