import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { compare } from '../../bench/compare/comparison.ts';
import { parseReport } from '../../bench/compare/saved-report.ts';
import { comparisonPage, runPage, sweepPage } from '../../bench/html/pages.ts';
import { keepPeaks, type Point } from '../../bench/html/plots.ts';
import { summariseTimes } from '../../bench/report.ts';
import { checkOutputs } from '../../src/cli/run-output.ts';
import { swarmReport, tickReport } from '../support/bench-reports.ts';
import { needsChromium, newVisitor, PHONE, withBrowser } from '../support/browser.ts';
import { aushard } from '../support/command-line.ts';
import { tempFolder } from '../support/folders.ts';

const ODD_NAME = '<b class="x">Tom & Jerry</b>';
const SWARM = { rssMbOverTime: [140, 150, 149], missed: [] };

function measured(totals: number[], more = {}) {
  const times = totals.map((totalMs) => ({
    totalMs,
    sections: new Map([[ODD_NAME, totalMs]]),
    work: new Map([[ODD_NAME, 1]]),
  }));
  const gauges = { inView: { players: 1, monsters: 2 }, hits: 0, kills: 0, bytesPerPlayerSecond: 9, rssMb: 150 };
  const report = { ...swarmReport(), ticks: totals.length, budgetMs: 50, ...gauges, ...summariseTimes(times), ...more };
  return { report, times };
}

function comparisonWithOddNames() {
  const [before, after] = [1, 2].map((combat) => {
    const report = tickReport(1, { combat });
    report.systems[ODD_NAME] = report.systems.combat;
    return parseReport(JSON.stringify(report), 'a report');
  });
  return comparisonPage(compare([[before, after]], [ODD_NAME, 'b.json']));
}

function assertSound(page: string) {
  assert.not.match(page, /NaN|Infinity|undefined|\[object|<script|<link|<b |src=|href=|url\(/);
}

test('bench tick --html writes its plots, and keeps stdout for the JSON', async () => {
  const cwd = tempFolder();
  const { status, stdout } = await aushard(
    ['bench', 'tick', '--players=5', '--ticks=20', '--warm-up=1', '--json', '--html=r.html'],
    {
      cwd,
    },
  );
  assert.is(status, 0);
  const page = readFileSync(join(cwd, 'r.html'), 'utf8');
  for (const text of ['budget, 50 ms', 'Time by system', 'Distribution', JSON.parse(stdout).stateHash])
    assert.match(page, text);
  assertSound(page);
});

test('runs of no ticks, one tick or no time still make sound pages', async () => {
  for (const totals of [[], [3], [0, 0]]) assertSound(await runPage(measured(totals), []));
  assertSound(await runPage(measured([1], { ...SWARM, rssMbOverTime: [] }), []));
});

test('a long run makes a small file, and keeps its peaks', async () => {
  const totals = Array.from({ length: 100_000 }, (_, tick) => (tick === 54_321 ? 90 : 5 + (tick % 7)));
  const points = totals.map((ms, tick): Point => [tick, ms]);
  assert.equal(
    keepPeaks(points, 800).filter(([, ms]) => ms > 11),
    [[54_321, 90]],
  );
  const page = await runPage(measured(totals), []);
  assert.match(page, '1 of 100000 ticks went over');
  assert.ok(page.length < 50_000);
});

test("a swarm's report plots memory, and a search's the p99 of each trial", async () => {
  const runs = [100, 200].map((players) => measured([players / 5], { ...SWARM, players }));
  const page = await runPage(runs[1], [], { capacity: 200, trials: runs.map(({ report }) => report) });
  for (const text of ['capacity is 200 players', '20 at 100', '40 at 200', '149 at 30']) assert.match(page, text);
  assertSound(page);
});

test('a spike is put down to the systems that grew', async () => {
  const page = await runPage(measured([1, 1, 41, 1]), []);
  assert.match(page, /tick 3, 41 ms<\/dt><dd>&lt;b [^<]* \+40 ms/);
});

test('the flame graph leaves out idle time, and escapes names', async () => {
  const node = (id, functionName, children = [] as number[]) => ({
    id,
    children,
    callFrame: { functionName, url: ODD_NAME, lineNumber: 0 },
  });
  const nodes = [node(1, '(root)', [2, 3]), node(2, '(idle)'), node(3, ODD_NAME)];
  const page = await runPage(measured([1]), [], undefined, {
    nodes,
    samples: [3, 2, 3],
    timeDeltas: [500_000, 9_000, 2_000],
  } as any);
  assert.match(page, /Jerry[^<]*: 2 ms, 100.0%/);
  assert.not.match(page, '(idle)');
  assertSound(page);
});

test('a sweep plots its curve', async () => {
  const page = await sweepPage([100, 200].map((players) => measured([players / 2], { players }).report));
  for (const text of ['50 at 100', '100 at 200', 'over 50 ms with 200 players']) assert.match(page, text);
  assertSound(page);
});

test('a path that cannot be written is refused before the run', async () => {
  for (const flag of ['--html', '--profile']) {
    const { status, stderr } = await aushard(['bench', 'tick', flag, join('missing', 'out')]);
    assert.is(status, 1);
    assert.match(stderr, new RegExp(`^error: cannot write .*; give ${flag} another file\n$`));
  }
  assert.throws(() => checkOutputs({ html: tempFolder() }), /cannot write/);
  assert.throws(() => checkOutputs({ html: './a.rec' }, ['a.rec']), /would overwrite/);
});

test('checking a path neither makes a file nor empties one', () => {
  const folder = tempFolder();
  writeFileSync(join(folder, 'old.html'), 'kept');
  checkOutputs({ html: join(folder, 'old.html'), profile: join(folder, 'new.cpuprofile') });
  assert.equal([readdirSync(folder), readFileSync(join(folder, 'old.html'), 'utf8')], [['old.html'], 'kept']);
});

test('names are escaped', async () => {
  for (const page of [await runPage(measured([1, 2]), [`awake       ${ODD_NAME}`]), await comparisonWithOddNames()]) {
    assert.match(page, '&lt;b class=&quot;x&quot;&gt;Tom &amp; Jerry');
    assertSound(page);
  }
});

needsChromium(test)('reports load nothing, fit a phone, and follow the colour scheme', () =>
  withBrowser(async (browser) => {
    const { page, faults } = await newVisitor(browser, 'about:', PHONE);
    for (const report of [await runPage(measured([1, 2, 60], SWARM), []), await comparisonWithOddNames()]) {
      await page.setContent(report);
      assert.is(await page.getByRole('cell', { name: ODD_NAME }).count(), 1);
      assert.is(await page.evaluate('document.documentElement.scrollWidth'), PHONE.width);
    }
    const ground = () => page.evaluate('getComputedStyle(document.body).backgroundColor');
    const light = await ground();
    await page.emulateMedia({ colorScheme: 'dark' });
    assert.is.not(await ground(), light);
    assert.equal(faults, []);
  }),
);

test.run();
