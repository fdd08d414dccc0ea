import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Random, seedFromText } from '../../src/base/random.ts';
import { assertNear, range } from '../support/arena.ts';

function draws(seed, count, draw = (random) => random.fraction()) {
  const random = new Random(seed);
  return range(count).map(() => draw(random));
}

function assertEven(values, choices) {
  assert.equal(new Set(values), new Set(choices));
  const expected = values.length / choices.length;
  for (const choice of choices) {
    assertNear(
      values.filter((value) => value === choice).length,
      expected,
      4 * Math.sqrt(expected),
      `count of ${choice}`,
    );
  }
}

test('a seed always gives the same stream, and seeds that differ in any bit give others', () => {
  const seeds = [0, ...range(53).map((bit) => 2 ** bit), Number.MAX_SAFE_INTEGER];
  for (const seed of seeds) assert.equal(draws(seed, 5), draws(seed, 5));
  assert.is(new Set(seeds.map((seed) => draws(seed, 3).join())).size, seeds.length);
});

test('the generator is xoshiro128**', () => {
  const random = new Random(0);
  random.state.set([1, 2, 3, 4]);
  assert.equal(
    range(6).map(() => random.fraction() * 2 ** 32),
    [11_520, 0, 5_927_040, 70_819_200, 2_031_721_883, 1_637_235_492],
  );
});

test('whole numbers cover their range evenly, with both ends and nothing else', () => {
  assertEven(
    draws(1, 10_000, (random) => random.below(10)),
    range(10),
  );
  assertEven(
    draws(2, 10_000, (random) => random.whole(-2, 2)),
    [-2, -1, 0, 1, 2],
  );
  assertEven(
    draws(3, 10, (random) => random.whole(7, 7)),
    [7],
  );
});

test('real numbers cover their range evenly', () => {
  assertEven(
    draws(4, 10_000, (random) => Math.floor(random.between(-3, 2))),
    [-3, -2, -1, 0, 1],
  );
});

test('neither successive draws nor neighbouring seeds go together', () => {
  assertEven(
    draws(5, 16_000, (random) => 4 * random.below(4) + random.below(4)),
    range(16),
  );
  assertEven(
    range(8_000).map((seed) => new Random(seed).below(8)),
    range(8),
  );
});

test('similar texts give different seeds', () => {
  const texts = ['ab', 'ba', ...range(1_000).map((index) => `field ${index}`)];
  assert.is(new Set(texts.map(seedFromText)).size, texts.length);
});

test.run();
