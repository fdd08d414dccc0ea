// The report of `bench tick`, `bench swarm` and `replay`.
import type { Markup } from '../../src/web/markup.ts';
import { describeWorkload } from '../compare/warnings.ts';
import type { Measured, Report } from '../report.ts';
import { environmentFigures, figure, SYSTEM_HEADINGS, systemRows } from '../report-text.ts';
import { isSwarm } from '../swarm/plan.ts';
import { type BarRow, barPlot } from './bars.ts';
import { flameSection, type Profile } from './flame.ts';
import { banner, type Key, type Labelled, notes, page, section, table, tiles } from './layout.ts';
import { histogram, keepPeaks, linePlot, type Point, type Series } from './plots.ts';
import { spikesSection } from './spikes.ts';
import { short } from './svg.ts';
import { type CapacitySearch, capacitySection, memorySection, swarmBanner } from './swarm-sections.ts';

/** About one for each pixel. */
const MAX_POINTS = 800;
const MAX_BARS = 14;
/** A run that stays under this share of the budget is a flat line beside it, so it is also plotted alone. */
const FLAT_SHARE = 0.25;
/** The histogram extends to this multiple of the p99, so that one stall cannot squeeze it into a single bar. */
const TAIL = 1.5;

/** `figures` are the lines that this kind of run adds to the text report. */
export function runPage(
  { report, times }: Measured<Report>,
  figures: readonly string[],
  search?: CapacitySearch,
  profile?: Profile,
): Promise<string> {
  const { tickMs, budget } = report;
  const budgetMs = budget?.ms ?? report.budgetMs;
  const totals = times.map(({ totalMs }) => totalMs);
  const title = report.scenario === 'replay' ? 'Replay' : isSwarm(report) ? 'Swarm benchmark' : 'Tick benchmark';
  const fits = tickMs.p99 <= budgetMs;
  return page(search ? 'Capacity search' : title, describeWorkload(report), [
    isSwarm(report)
      ? swarmBanner(report, search)
      : banner(fits, budget?.cause ?? `The tick's p99 is ${fits ? 'within' : 'over'} its budget of ${budgetMs} ms`),
    isSwarm(report) && budget?.cause ? banner(false, budget.cause) : undefined,
    tiles([
      ['tick p50', `${short(tickMs.p50)} ms`],
      ['tick p99', `${short(tickMs.p99)} ms`],
      ['slowest tick', `${short(tickMs.max)} ms`],
      ['peak memory', `${report.rssMb} MB`],
    ]),
    search && capacitySection(search),
    ...(totals.length > 0
      ? [
          ...courseSections({ ...report, budgetMs }, totals),
          spikesSection({ report, times }),
          systemsSection(report),
          distributionSection(report, totals),
        ]
      : [section('Tick time', 'No tick was measured.')]),
    profile && flameSection(profile),
    isSwarm(report) ? memorySection(report) : undefined,
    section('Figures', '', notes([...figuresOf(report, figures), ...environmentFigures(report.environment)])),
    tableSection(report),
  ]);
}

function courseSections({ budgetMs, ticks, tickMs }: Report, totals: readonly number[]): Markup[] {
  // A long replay keeps only evenly spaced ticks.
  const stride = Math.max(1, ticks / totals.length);
  const points = totals.map((ms, index): Point => [Math.round((index + 1) * stride), ms]);
  const series: Series[] = [{ label: 'tick', colour: 'cool', points: keepPeaks(points, MAX_POINTS) }];
  const axes = { x: 'tick', y: 'ms' };
  const over = totals.filter((ms) => ms > budgetMs).length;
  const thinning = points.length > MAX_POINTS ? ' Each point is the slowest tick of its stretch.' : '';
  const course = section(
    'Tick time over the run',
    `${over} of ${totals.length} ${stride > 1 ? 'sampled ' : ''}ticks went over the budget.${thinning}`,
    linePlot(axes, series, { label: `budget, ${budgetMs} ms`, value: budgetMs }),
  );
  if (tickMs.max > FLAT_SHARE * budgetMs) return [course];
  return [course, section('Close up', 'The same ticks, on a scale of their own.', linePlot(axes, series))];
}

function systemsSection({ systems, tickMs }: Report): Markup {
  const usual: Key = { label: 'p50', colour: 'cool' };
  const worst: Key = { label: 'p99', colour: 'cool', isPale: true };
  const rows = Object.entries(systems)
    .sort(([, a], [, b]) => b.mean - a.mean)
    .slice(0, MAX_BARS)
    .map(
      ([name, { p50, p99, mean }]): BarRow => ({
        name,
        bars: [
          { ...usual, value: p50 },
          { ...worst, value: p99 },
        ],
        remark: `${Math.round((100 * mean) / (tickMs.mean || 1))}% of the time`,
      }),
    );
  const caption = `The ${rows.length} systems that took the most time in all.`;
  return section('Time by system', caption, barPlot('ms a tick', [usual, worst], rows));
}

function distributionSection({ tickMs }: Report, totals: readonly number[]): Markup {
  const reach = Math.min(tickMs.max, TAIL * tickMs.p99);
  const markers = (['p50', 'p99'] as const).map((label) => ({ label, value: tickMs[label] }));
  return section(
    'Distribution',
    `How many ticks took how long.${reach < tickMs.max ? ' Any beyond the scale are in its last bar.' : ''}`,
    histogram({ x: 'ms', y: 'ticks' }, totals, reach, markers),
  );
}

function figuresOf({ inView, hits, kills, bytesPerPlayerSecond }: Report, lines: readonly string[]): Labelled[] {
  const labelWidth = figure('', '').length;
  return [
    ['in view', `${short(inView.players)} players, ${short(inView.monsters)} monsters`],
    ['fighting', `${hits} hits, ${kills} kills`],
    ['traffic', `${bytesPerPlayerSecond} bytes per player per second`],
    ...lines.filter(Boolean).map((line): Labelled => [line.slice(0, labelWidth).trim(), line.slice(labelWidth)]),
  ];
}

function tableSection(report: Report): Markup {
  const rows = systemRows(report).map((cells) => ({ cells }));
  return section(
    'Every system',
    'Work is the mean number of things that a system handled in a tick.',
    table(SYSTEM_HEADINGS, rows, 'numbers'),
  );
}
