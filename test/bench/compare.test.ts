import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { compare } from '../../bench/compare/comparison.ts';
import { parseReport, readReport } from '../../bench/compare/saved-report.ts';
import { comparisonLines } from '../../bench/compare/text.ts';
import { saved, swarmReport, tickReport } from '../support/bench-reports.ts';
import { aushard } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';

const parsed = (report) => parseReport(JSON.stringify(report), 'a report');
const compareRuns = (pairs) =>
  compare(
    pairs.map((pair) => pair.map(parsed)),
    ['a', 'b'],
  );
const compareTwo = (before, after) => compareRuns([[before, after]]);
const textOf = (before, after) => comparisonLines(compareTwo(before, after)).join('\n');

function withoutDetail({ tickMs, systems }) {
  const bare = Object.entries<any>(systems).map(([name, { p50, p99 }]) => [name, { p50, p99 }]);
  return { tickMs: { p50: tickMs.p50, p99: tickMs.p99, max: tickMs.max }, systems: Object.fromEntries(bare) };
}

test('a report compared with itself shows no change', () => {
  for (const report of [tickReport(), swarmReport(), withoutDetail(tickReport()), { tickMs: { p50: 0, p99: 0 } }]) {
    const { regressions, improvements, warnings, tickMs } = compareTwo(report, report);
    assert.equal([regressions, improvements, warnings, tickMs.ratio], [[], [], [], 1]);
  }
});

test('a system whose p50 is doubled in a copy is a regression, however wild its blocks are', () => {
  const before = tickReport();
  before.systems.combat.blocks = [0.01, 5, 0.5, 9, 0];
  const after = structuredClone(before);
  after.systems.combat.p50 *= 2;
  assert.equal(compareTwo(before, after).regressions, ['combat']);
  assert.equal(compareTwo(withoutDetail(before), after).regressions, ['combat']);
  assert.equal(compareTwo(after, before).improvements, ['combat']);
});

test('with only one or two systems, a doubling is not taken for drift', () => {
  const [quick, slow] = [1, 2].map((p50) => ({ p50, p99: 3 }));
  for (const others of [{}, { b: quick }]) {
    const [before, after] = [quick, slow].map((a) => ({ tickMs: slow, systems: { a, ...others } }));
    assert.equal(compareTwo(before, after).regressions, ['a']);
  }
});

test("a machine's slow spell is no regression, and neither it nor a quick one hides a slower system", () => {
  const drifted = compareTwo(tickReport(), tickReport(1.5));
  assert.equal(drifted.regressions, []);
  assert.match(drifted.warnings[0], 'all systems moved together by +50%');
  for (const pace of [0.75, 1.5])
    assert.equal(compareTwo(tickReport(), tickReport(pace, { combat: 1.8 })).regressions, ['combat']);
});

test('everything twice as slow is a regression', () => {
  const { regressions } = compareTwo(tickReport(), tickReport(2));
  assert.equal(regressions, ['receive', 'movement', 'combat', 'visibility', 'encode', 'send', 'whole tick']);
});

test('a system that stands still while the rest get faster is not slower', () => {
  assert.equal(compareTwo(tickReport(), tickReport(0.625, { send: 1.6 })).regressions, []);
});

test('a change too small to matter is ignored', () => {
  assert.equal(compareTwo(tickReport(), tickReport(1, { loot: 20 })).regressions, []);
});

test('a system that is slow in too few ticks to move its p50 is judged by its mean', () => {
  const after = tickReport();
  after.systems.loot.mean = 4;
  assert.equal(compareTwo(tickReport(), after).regressions, ['loot']);
  assert.match(textOf(tickReport(), after), 'loot (mean)');
});

/** 70 ms in every 50th tick. */
function stalling(name: string, report = tickReport()) {
  const { p50 = 0, mean = 0 } = report.systems[name] ?? {};
  report.systems[name] = { p50, p99: p50 + 70, mean: mean + 1.4 };
  report.tickMs.p99 += 70;
  return report;
}

test('a stall in one tick of fifty is a regression that names its system, old or new', () => {
  for (const name of ['loot', 'newcomer']) {
    for (const before of [tickReport(), withoutDetail(tickReport())])
      assert.equal(compareTwo(before, stalling(name)).regressions, [name, 'whole tick p99']);
    assert.match(textOf(tickReport(), stalling(name)), new RegExp(`verdict\n${name} \\(p99\\) .* slower`));
  }
  assert.equal(compareTwo(stalling('loot'), stalling('loot')).regressions, []);
});

test('tails that a busy machine lifts are no regression', () => {
  const busy = tickReport();
  for (const timing of [busy.tickMs, ...Object.values<any>(busy.systems)]) timing.p99 += 12 + 4 * timing.p50;
  assert.equal(compareTwo(tickReport(), busy).regressions, []);
  const once = [stalling('loot'), tickReport(), tickReport()].map((after) => [tickReport(), after]);
  assert.equal(compareRuns(once).regressions, []);
  const { regressions, warnings } = compareTwo(tickReport(), { ...stalling('loot'), ticks: 40 });
  assert.equal([regressions, warnings], [[], ['p99s are not judged in runs of under 100 ticks']]);
});

test("a row's change agrees with its columns, and drift has a column of its own", () => {
  assert.match(textOf(tickReport(), tickReport(0.8)), /send +3\.000 +2\.400 +-20% +0% /);
});

test('--budget fails an unchanged build that is over it, and names the cause', async () => {
  const file = saved(JSON.stringify(stalling('loot')));
  const { status, stdout, stderr } = await aushard(['bench', 'compare', file, file, '--json', '--budget=50']);
  assert.equal([status, JSON.parse(stdout).budget.isMet], [1, false]);
  assert.match(stderr, /^error: .* over the budget of 50 ms; slowest at p99: loot \(70.002 ms\)\n$/);
});

test('work counts tell more work from slower work', () => {
  const after = tickReport(1, { combat: 2, movement: 2 });
  after.systems.combat.work = 200;
  assert.match(textOf(tickReport(), after), /combat .* 100\.0 +200\.0 +slower, with \+100% work/);
  assert.match(textOf(tickReport(), after), /movement .* slower, at the same work/);
});

test('systems that appear or vanish are named, and so is a different workload', () => {
  const { systems, ...rest } = tickReport();
  const { combat, ...kept } = systems;
  const after = { ...rest, players: 500, seed: 2, systems: { ...kept, constructor: combat } };
  const { added, removed, warnings } = compareTwo(tickReport(), after);
  assert.equal([Object.keys(added), Object.keys(removed)], [['constructor'], ['combat']]);
  assert.match(warnings[0], 'players 1000 and 500; seed 1 and 2');
});

test("a swarm's CPU and delays are compared, but not a p99 of a few samples", () => {
  const after = swarmReport({
    serverCpuMsPerPlayerSecond: 0.8,
    ownActionMs: { p50: 26, p99: 500, samples: 20 },
    bystanderMs: { p50: 30, p99: 200, samples: 500 },
  });
  assert.equal(compareTwo(swarmReport(), after).regressions, ['CPU per player', 'bystander p99']);
});

test('alternating runs find a change that one pair cannot, and allow 10%', () => {
  const paces = [1, 1.3, 0.8, 1.1, 0.9];
  const drifting = (factors) => paces.map((pace) => [tickReport(), tickReport(pace, factors)]);
  assert.equal(compareRuns(drifting({ combat: 1.2 }).slice(0, 1)).regressions, []);
  assert.equal(compareRuns(drifting({ combat: 1.2 })).regressions, ['combat']);
  assert.equal(compareRuns(drifting({ combat: 1.08 })).regressions, []);
  const allSlower = paces.map((pace) => [tickReport(pace), tickReport(1.2 * pace)]);
  assert.ok(compareRuns(allSlower).regressions.includes('whole tick'));
});

test('a system that varies from run to run needs a larger change', () => {
  const { regressions, systems } = compareRuns(
    [0.8, 1.2, 1.5, 0.9, 1.25].map((combat) => [tickReport(), tickReport(1, { combat })]),
  );
  assert.equal([regressions, systems.combat.ratio], [[], 1.2]);
});

test('reports are read as Windows saves them', () => {
  const text = `\ufeff${JSON.stringify(tickReport(), null, 2).replaceAll('\n', '\r\n')}\r\n`;
  for (const bytes of [Buffer.from(text), Buffer.from(text, 'utf16le'), Buffer.from(text, 'utf16le').swap16()])
    assert.equal(readReport(saved(bytes)), parsed(tickReport()));
});

test('a file that is no report is named, with what is wrong', () => {
  for (const [file, cause] of [
    [join(tempFolder(), 'missing.json'), 'there is no file'],
    [tempFolder(), 'is a folder'],
    [saved('\r\n'), 'is empty'],
    [saved('field: 50 players'), 'is not JSON'],
    [saved(Buffer.from('{}', 'utf16le')), 'UTF-16 with a byte-order mark'],
    [saved('[]'), "is not a benchmark's report"],
    [saved('{"tickMs":{"p50":"1","p99":2}}'), 'tickMs.p50'],
  ]) {
    assert.throws(
      () => readReport(file),
      ({ message }) => message.includes(file) && message.includes(cause),
    );
  }
});

test('the command exits 1 on a regression, with one JSON value and the HTML report', async () => {
  const [before, after] = [1, 2].map((combat) => saved(JSON.stringify(tickReport(1, { combat }))));
  const cwd = tempFolder();
  const { status, stdout } = await aushard(['bench', 'compare', before, after, '--json', '--html'], { cwd });
  assert.equal([status, JSON.parse(stdout).regressions], [1, ['combat']]);
  assert.match(readFileSync(join(cwd, 'aushard-report.html'), 'utf8'), 'regression in combat');
  assert.is((await aushard(['bench', 'compare', after, before])).status, 0);
});

test('wrong usage exits 2 with one line', async () => {
  for (const args of [['a'], ['a', 'b', '--against', 'HEAD'], ['a', 'b', '--runs', '3'], ['--against=--all']]) {
    const { status, stderr } = await aushard(['bench', 'compare', ...args]);
    assert.is(status, 2);
    assert.match(stderr, /^error: .*\n$/);
  }
});

test.run();
