import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { findCapacity } from '../../bench/swarm/capacity.ts';
import { limitsMissedBy } from '../../bench/swarm/swarm.ts';
import { aushard } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';

for (const [transport, scenario] of [
  ['tcp', 'field'],
  ['ws', 'crowd'],
]) {
  test(`a small ${scenario} over ${transport} prints the promised JSON and nothing else`, async () => {
    const flags = `--scenario ${scenario} --transport ${transport} --players 20 --seconds 2 --warm-up 0 --no-pin --json`;
    const { status, stdout, stderr } = await aushard(['bench', 'swarm', ...flags.split(' ')]);
    assert.is(status, 0, stderr);
    const report = JSON.parse(stdout);
    assert.equal([report.players, report.dropped, report.transport, report.scenario], [20, 0, transport, scenario]);
    for (const name of ['tickMs', 'ownActionMs', 'bystanderMs']) {
      const { p50, p99 } = report[name];
      assert.ok(Number.isFinite(p99) && p50 >= 0 && p99 >= p50, name);
    }
    for (const name of ['ticks', 'serverCpuMsPerPlayerSecond', 'rssMb', 'signInSeconds', 'bytesPerPlayerSecond'])
      assert.ok(report[name] > 0, name);
    assert.equal(report.rssAnonMbOverTime, process.platform === 'linux' ? [] : undefined);
    assert.match(stderr, 'measuring for 2 s');
  });
}

test("a warning about a script says what the script's mistake is", async () => {
  const folder = tempFolder();
  const script = "export default defineBehaviour({ name: 'lost', monsters: [999_999], run() {} });";
  writeFileSync(join(folder, 'lost.ts'), `import { defineBehaviour } from 'aushard';\n${script}`);
  const flags = '--players 2 --seconds 1 --warm-up 0 --no-pin --json --behaviours';
  const { status, stdout, stderr } = await aushard(['bench', 'swarm', ...flags.split(' '), folder]);
  assert.is(status, 0, stderr);
  assert.match(JSON.parse(stdout).warnings.join('\n'), /a script has a mistake: .*lost\.ts/);
});

test('wrong usage is one line that names the flag, and status 2', async () => {
  for (const flags of [
    '--transport udp',
    '--players 0',
    '--budget 0',
    '--trace t --players 1,2',
    '--find-capacity --profile',
    '--set no.such=1',
  ]) {
    const { status, stdout, stderr } = await aushard(['bench', 'swarm', ...flags.split(' ')]);
    assert.equal([status, stdout], [2, ''], flags);
    assert.match(stderr, new RegExp(`^error: .*${flags.split(' ')[0]}.*\n$`));
  }
});

async function search(first: number, most: number, limit: number) {
  const tried: number[] = [];
  const found = await findCapacity(first, most, async (players) => tried.push(players) > 0 && players <= limit);
  return { found, tried };
}

test('the search for capacity doubles, and then halves the gap', async () => {
  assert.equal(await search(1_000, 14_000, 2_700), {
    found: 2_650,
    tried: [1_000, 2_000, 4_000, 3_000, 2_500, 2_750, 2_650],
  });
  assert.equal(await search(1_000, 3_000, 9_999), { found: 3_000, tried: [1_000, 2_000, 3_000] });
  assert.equal(await search(5_000, 3_000, 9_999), { found: 3_000, tried: [3_000] });
  assert.equal(await search(200, 3_000, 0), { found: 0, tried: [200, 100, 50, 30, 20, 10, 5, 3, 2, 1] });
  assert.is((await search(40, 3_000, 12)).found, 12);
});

test('from any start it ends within 5% below the limit, and tries nothing twice', async () => {
  for (const first of [1, 30, 75, 1_000, 14_000]) {
    for (let limit = 0; limit <= 14_000; limit += 137) {
      const { found, tried } = await search(first, 14_000, limit);
      const what = `${found} of ${limit}, by ${tried.join()}`;
      assert.ok(found <= limit && limit - found <= 0.05 * limit, what);
      assert.ok(new Set(tried).size === tried.length && (found === 0 || tried.includes(found)), what);
    }
  }
});

test('a run holds at each limit, and past one it is told which', () => {
  const delays = (p99: number) => ({ p50: 1, p99, samples: 100 });
  const atLimits = { tickMs: delays(50), gatewayMs: delays(50), ownActionMs: delays(100), bystanderMs: delays(250) };
  const missed = (changes) =>
    limitsMissedBy({ inView: { players: 9 }, budgetMs: 50, ticks: 600, dropped: 0, ...atLimits, ...changes });
  assert.equal(missed({}), []);
  assert.equal(missed({ gatewayMs: undefined }), []);
  assert.equal(missed({ tickMs: delays(50.1) }), ['tick p99 is over 50 ms']);
  assert.equal(missed({ ticks: 0, tickMs: delays(0) }), ['tick p99 is over 50 ms']);
  assert.equal(missed({ gatewayMs: delays(51) }), ['gateway p99 is over 50 ms']);
  assert.equal(missed({ ownActionMs: delays(101) }), ['own action p99 is over 100 ms']);
  assert.equal(missed({ bystanderMs: delays(251), dropped: 2 }), ['bystander p99 is over 250 ms', '2 dropped']);
  const untimed = { ownActionMs: { p99: 0, samples: 0 }, bystanderMs: { p99: 0, samples: 0 } };
  assert.equal(missed(untimed), ['no own action was timed', 'no bystander was timed']);
  assert.equal(missed({ bystanderMs: untimed.bystanderMs, inView: { players: 0 } }), []);
  assert.is(missed({ budgetMs: 25 }).length, 4);
});

test.run();
