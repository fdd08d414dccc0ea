// The report of a sweep over `--players`.
import type { Report } from '../report.ts';
import { environmentFigures } from '../report-text.ts';
import { isSwarm } from '../swarm/plan.ts';
import { sweepRows, sweepWarnings } from '../sweep.ts';
import { banner, type Labelled, notes, page, section, table } from './layout.ts';
import { linePlot, type Point } from './plots.ts';
import { delaysPlot } from './swarm-sections.ts';

/** `reports` go from the fewest players to the most. */
export function sweepPage(reports: readonly Report[]): Promise<string> {
  const [first] = reports;
  const [headings, ...rows] = sweepRows(reports);
  const curve = (read: (report: Report) => number): Point[] => reports.map((report) => [report.players, read(report)]);
  const budgetMs = first.budget?.ms ?? first.budgetMs;
  const over = reports.find(({ tickMs }) => tickMs.p99 > budgetMs);
  const ticks = linePlot(
    { x: 'players', y: 'ms' },
    [
      { label: 'p50', colour: 'cool', points: curve(({ tickMs }) => tickMs.p50) },
      { label: 'p99', colour: 'gold', points: curve(({ tickMs }) => tickMs.p99) },
    ],
    over && { label: `budget, ${budgetMs} ms`, value: budgetMs },
  );
  const warnings = sweepWarnings(reports).map((text): Labelled => ['warning', text]);
  return page('Sweep', `${first.scenario}, seed ${first.seed}`, [
    banner(
      !over,
      `The tick's p99 is ${over ? 'over' : 'within'} ${budgetMs} ms ${over ? `with ${over.players} players` : 'in every run'}`,
    ),
    section('Tick time against population', 'Each point is a run.', ticks),
    reports.every(isSwarm) ? section('p99 against population', '', delaysPlot(reports)) : undefined,
    section(
      'Every run',
      '',
      table(
        headings,
        rows.map((cells) => ({ cells })),
        'verdicts',
      ),
    ),
    section('Figures', '', notes([...environmentFigures(first.environment), ...warnings])),
  ]);
}
