// Ways to spoil bytes, and to tell what a parser made of them.
import fc from 'fast-check';
import * as assert from 'uvu/assert';

/** As lengths, they sit on the edges of checks. The last three are a NaN and the infinities as floats. */
const EDGE_WORDS = [0, 1, 20, 21, 0xff, 0xffff, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1, 0x7fc00000, 0x7f800000, 0xff800000];

export const noise = (maxLength: number) => fc.uint8Array({ maxLength, size: 'max' });

const edit = fc.oneof(
  fc.record({ flip: fc.nat(7) }),
  fc.record({ overwrite: fc.uint8Array({ minLength: 1, maxLength: 2 }) }),
  fc.record({ word: fc.constantFrom(...EDGE_WORDS) }),
  fc.record({ insert: noise(16) }),
  fc.record({ remove: fc.nat(16) }),
  fc.record({ repeat: fc.nat(64) }),
  fc.record({ cut: fc.constant(true) }),
);

export const edits = (minLength = 1) => fc.array(fc.tuple(fc.nat(), edit), { minLength, maxLength: 3 });

/** A spoiled copy. */
export function damaged(original: Uint8Array, changes) {
  let bytes = Buffer.from(original);
  for (const [place, { flip, overwrite, word, insert, remove, repeat, cut }] of changes) {
    const at = place % Math.max(1, bytes.length);
    const splice = (removed: number, added: Uint8Array) =>
      Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + removed)]);
    if (flip !== undefined) bytes[at] ^= 1 << flip;
    else if (overwrite) bytes = splice(overwrite.length, overwrite);
    else if (word !== undefined) bytes = splice(4, new Uint8Array(Uint32Array.of(word).buffer));
    else if (cut) bytes = bytes.subarray(0, at);
    else bytes = splice(remove ?? 0, insert ?? bytes.subarray(at, at + (repeat ?? 0)));
  }
  return new Uint8Array(bytes);
}

/** Gives `{ value }`, or `{ refusal }` for an error of that class. Any other error fails the test. */
export function attempt(Refusal, parse: () => any) {
  try {
    return { value: parse() };
  } catch (error) {
    return refused(Refusal, error);
  }
}

export function refused(Refusal, error: any): { value?: any; refusal: string } {
  if (!(error instanceof Refusal)) throw error;
  return { refusal: error.message };
}

/** Counts outcomes, so that a test fails if its cases all stop at the first check. */
export function tally() {
  const seen = new Map<unknown, number>();
  return {
    add: (outcome: unknown) => void seen.set(outcome, (seen.get(outcome) ?? 0) + 1),
    expect(...outcomes: unknown[]) {
      const missing = outcomes.filter((outcome) => !seen.has(outcome));
      assert.equal(missing, [], `no case came to ${missing.join(', ')}`);
    },
  };
}
