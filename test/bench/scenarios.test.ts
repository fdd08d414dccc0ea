import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ScenarioFile } from '../../bench/custom/scenario-file.ts';
import { buildScenario } from '../../bench/scenarios.ts';
import { benchTables } from '../../bench/tables.ts';
import { Random } from '../../src/base/random.ts';
import { aushard } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';

const MANUAL = readFileSync(new URL('../../docs/benchmarks.md', import.meta.url), 'utf8');
const EXAMPLE = /```ts\s(.*?)```/s.exec(MANUAL)?.[1] ?? '';
const IMPORT = "import { defineScenario } from 'aushard/bench';\n";
const ORIGIN = { x: 0, y: 0, z: 0 };

function written(text: string): string {
  const file = join(tempFolder(), 'my-raid.ts');
  writeFileSync(file, text);
  return file;
}

const run = (text: string, flags: string) =>
  aushard(['bench', ...flags.split(' '), '--scenario', written(text), '--players=6', '--json']);

test("the manual's scenario fights in bench tick, and is timed in a swarm", async () => {
  const tick = await run(EXAMPLE, 'tick --warm-up=5 --ticks=200');
  assert.is(tick.status, 0, tick.stderr);
  assert.ok(JSON.parse(tick.stdout).hits > 0);
  const swarm = await run(EXAMPLE, 'swarm --warm-up=0 --seconds=2 --no-pin');
  assert.is(swarm.status, 0, swarm.stderr);
  assert.is(JSON.parse(swarm.stdout).dropped, 0);
});

test('an error in a turn ends the run with its place', async () => {
  const { status, stdout, stderr } = await run(
    `${IMPORT}export default defineScenario({ bot: () => () =>\nmissing() });`,
    'tick',
  );
  assert.equal([status, stdout], [1, '']);
  assert.match(stderr, /\nerror: .*my-raid\.ts:3:1: ReferenceError: missing is not defined\n$/);
});

test('a broken file is explained, with its place', async () => {
  const context = { index: 0, players: 1, centre: ORIGIN, random: new Random(1) };
  for (const [text, expected] of [
    ['export default {{', /my-raid\.ts:2:\d+: Expected/],
    ['export default defineScenario({ bots() {} });', /my-raid\.ts:2:\d+: .*has no bots/],
    ['export const other = 1;', /my-raid\.ts: .*exports no scenario/],
    ['export default defineScenario({ bot() {}, start: () => ({ x: 1 }) });', /my-raid\.ts: .*start must return/],
  ] as const) {
    const started = ScenarioFile.load(written(IMPORT + text)).then((file) => file.startOf(context));
    assert.match(
      await started.then(
        () => 'no failure',
        ({ message }) => message,
      ),
      expected,
    );
  }
});

test('on given tables players start among the monsters, except in launch', () => {
  const homes = [9, 30, 20].flatMap((count, patch) =>
    Array.from({ length: count }, () => ({ ...ORIGIN, x: (patch + 1) * 1e5 })),
  );
  const patchesOf = (scenario: string, content = benchTables(homes, false)) => {
    const { roles } = buildScenario({ scenario, players: 80, monsters: 0 }, new Random(1), {
      content,
      village: ORIGIN,
    });
    return [...new Set(roles.map(({ start }) => Math.round(start.x / 1e5)))];
  };
  assert.equal([patchesOf('field'), patchesOf('crowd'), patchesOf('launch')], [[2, 3], [2], [0]]);
  assert.equal(patchesOf('field', benchTables([], false)), [0]);
});

test.run();
