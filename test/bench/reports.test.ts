import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { judgeBudget } from '../../bench/budget.ts';
import { countdown } from '../../bench/progress.ts';
import { systemRows } from '../../bench/report-text.ts';
import { traceChunks } from '../../bench/trace.ts';
import { tickReport } from '../support/bench-reports.ts';
import { aushard } from '../support/command-line.ts';

test('systems are sorted by cost, and the negligible are folded unless they spike', () => {
  const report = tickReport(1, { combat: 0.01, movement: 0.01 });
  report.systems.movement.p99 = 9;
  assert.equal(
    systemRows(report).map(([name]) => name),
    ['send', 'visibility', 'encode', 'receive', 'movement', '2 others'],
  );
});

test('a budget is met at its limit, and not by a run of no ticks or one that dropped bots', () => {
  assert.match(judgeBudget({ ...tickReport(), dropped: 2 }, 1e6).cause, '2 bots were dropped');
  const report = tickReport();
  assert.ok(judgeBudget(report, report.tickMs.p99).isMet);
  assert.match(judgeBudget(report, 1).cause ?? '', 'send (6 ms), visibility (4 ms)');
  assert.not.ok(judgeBudget({ ...report, ticks: 0 }, 99).isMet);
});

test('a trace lays systems end to end, and a late tick delays the next', () => {
  const times = [70, 1].map((ms) => ({
    totalMs: ms + 2,
    sections: new Map(Object.entries({ a: ms, b: 2 })),
    work: new Map(),
  }));
  const { traceEvents } = JSON.parse(
    [...traceChunks({ report: { ...tickReport(), ticks: 2, budgetMs: 50 }, times })].join(''),
  );
  assert.is(
    traceEvents
      .slice(1)
      .map(({ name, ts, dur }) => `${name} ${ts / 1_000}+${dur / 1_000}`)
      .join(', '),
    'tick 0+72, a 0+70, b 70+2, tick 72+3, a 72+1, b 73+2',
  );
});

test('a long step says how long is left, every few seconds', () => {
  const lines: string[] = [];
  let seconds = 0;
  const show = countdown(
    (line) => lines.push(line),
    'measuring',
    20,
    () => 1_000 * seconds,
  );
  while (++seconds < 8) show(seconds);
  assert.equal(lines, ['measuring', 'measuring: 25%, about 15 s left']);
});

test('a sweep prints one JSON value, with each run and what it ran on, and is held to its budget', async () => {
  const flags = '--players=4,2 --ticks=5 --warm-up=0 --budget=0.0001 --json'.split(' ');
  const { status, stdout, stderr } = await aushard(['bench', 'tick', ...flags]);
  const { runs } = JSON.parse(stdout);
  assert.equal([status, runs.map(({ players }) => players)], [1, [2, 4]]);
  assert.is(runs[0].environment.node, process.versions.node);
  assert.match(stderr, "error: with 4 players, the tick's p99");
});

test.run();
