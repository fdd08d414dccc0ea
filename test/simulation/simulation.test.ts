// AUSHARD_FUZZ_RUNS=N plays N ticks, from new seeds. AUSHARD_FUZZ_SEED=S begins with that seed, and alone repeats its run.
import { randomInt } from 'node:crypto';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CLOCK_EDGES } from '../support/clock-edges.ts';
import { MILESTONES, RARE_MILESTONES } from './milestones.ts';
import { FIRST_TICKS, simulate } from './simulation.ts';

const QUICK_TICKS = 1_000;
/** Any change to a rule gives a seed another run, so the quick test tries further seeds until it has seen everything. */
const MAX_QUICK_SEEDS = 4;
const TICKS_A_SEED = 5_000;
const SHORT_TICKS = 250;
const SEEDS_TO_REACH_ALL = 10;

function wholeFrom(variable: string) {
  const text = process.env[variable];
  if (text && !/^\d{1,12}$/.test(text)) throw new Error(`${variable} is ${text}; set it to a whole number`);
  return text ? Number(text) : undefined;
}

const [runs, chosenSeed] = [wholeFrom('AUSHARD_FUZZ_RUNS'), wholeFrom('AUSHARD_FUZZ_SEED')];
const isQuick = runs === undefined && chosenSeed === undefined;
const firstSeed = chosenSeed ?? (isQuick ? 1 : randomInt(2 ** 32));
const seeds = Array.from(
  { length: isQuick ? MAX_QUICK_SEEDS : Math.max(1, Math.ceil((runs ?? 0) / TICKS_A_SEED)) },
  (_, index) => firstSeed + index,
);

test('random players do everything, and every invariant holds after every tick', async () => {
  const unreached = new Set(Object.keys({ ...MILESTONES, ...(seeds.length >= SEEDS_TO_REACH_ALL && RARE_MILESTONES) }));
  for (const seed of seeds) {
    const { milestones } = await simulate(seed, isQuick ? QUICK_TICKS : TICKS_A_SEED);
    for (const [name, times] of Object.entries(milestones)) if (times > 0) unreached.delete(name);
    if (!isQuick) console.log(`seed ${seed}: ${TICKS_A_SEED} ticks held`);
    else if (unreached.size === 0) break;
  }
  assert.equal([...unreached], [], `what never happened, from seed ${firstSeed}`);
});

test('every invariant holds when views are full', async () => {
  const limits = { 'world.players_in_view': 6, 'world.monsters_in_view': 8, 'world.items_in_view': 3 };
  await simulate(firstSeed, QUICK_TICKS / 2, FIRST_TICKS[0], limits);
});

test('a seed gives the same run every time, even when the clock passes 2^31 or 2^32 ms in it', async () => {
  const [early, ...late] = FIRST_TICKS;
  const { story } = await simulate(firstSeed, SHORT_TICKS, early);
  for (const [index, [name, edgeMs]] of Object.entries(CLOCK_EDGES).entries()) {
    const again = await simulate(firstSeed, SHORT_TICKS, late[index]);
    assert.ok(late[index] * 50 < edgeMs && edgeMs < again.endedAtMs);
    assert.is(again.story, story, `seed ${firstSeed} went another way across ${name}`);
  }
});

test.run();
