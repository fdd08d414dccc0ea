// The report of `bench compare`.
import type { Markup } from '../../src/web/markup.ts';
import type { Comparison } from '../compare/comparison.ts';
import type { Verdict } from '../compare/judge.ts';
import {
  conclusionOf,
  HEADINGS,
  notesOf,
  overallRowsOf,
  type Row,
  rawChangeOf,
  systemRowsOf,
} from '../compare/table.ts';
import { type BarRow, barPlot } from './bars.ts';
import { banner, type Key, type Labelled, notes, page, section, table, tiles } from './layout.ts';
import { short } from './svg.ts';

const MAX_UNCHANGED_BARS = 12;
const BEFORE: Key = { label: 'before', colour: 'plain' };
const AFTER: Record<Verdict, Key> = {
  same: { label: 'after', colour: 'cool' },
  slower: { label: 'after, slower', colour: 'bad' },
  faster: { label: 'after, faster', colour: 'good' },
};
const KEYS: Key[] = [BEFORE, ...Object.values(AFTER), { label: 'noise', colour: 'gold', isPale: true }];

export function comparisonPage(comparison: Comparison): Promise<string> {
  const { before, after, tickMs, regressions, improvements } = comparison;
  const [bySystem, overall] = [systemRowsOf(comparison), overallRowsOf(comparison)];
  const rows = [...bySystem, ...overall];
  const judged = Object.keys(comparison.systems).length + overall.length;
  const sides: Labelled[] = [
    ['before', before.workload || before.label],
    ['after', after.workload || after.label],
  ];
  const systems = bySystem.filter(({ change }, rank) => change.verdict !== 'same' || rank < MAX_UNCHANGED_BARS);
  const cells = rows.map(({ cells, change: { verdict } }) => ({
    cells,
    colour: verdict === 'same' ? undefined : AFTER[verdict].colour,
  }));
  return page('Benchmark comparison', `${before.label} → ${after.label}`, [
    banner(regressions.length === 0 && !comparison.budget?.cause, conclusionOf(comparison)),
    tiles([
      ['tick p50 before', `${short(tickMs.before)} ms`],
      ['tick p50 after', `${short(tickMs.after)} ms`],
      ['slower', `${regressions.length} of ${judged}`],
      ['faster', `${improvements.length} of ${judged}`],
    ]),
    section('What was compared', '', notes([...sides, ...notesOf(comparison)])),
    changeSection(
      'Before and after, by system',
      "The costliest systems, and any that changed. The band is where an unchanged one may land, given the noise and the machine's drift.",
      systems,
    ),
    changeSection('Overall', 'What all the systems come to.', overall),
    section(
      'Every figure',
      'Times are p50s, unless marked. Work is the mean number of things that a system handled in a tick.',
      table(HEADINGS, cells, 'verdicts'),
    ),
  ]);
}

function changeSection(heading: string, caption: string, rows: readonly Row[]): Markup | undefined {
  return rows.length > 0 ? section(heading, caption, barPlot('ms', KEYS, rows.map(barsOf))) : undefined;
}

function barsOf({ name, change }: Row): BarRow {
  const { before, after, ratio, noise, verdict } = change;
  const unchanged = after / ratio || before;
  return {
    name,
    bars: [
      { ...BEFORE, value: before },
      { ...AFTER[verdict], value: after, band: [unchanged / (1 + noise), unchanged * (1 + noise)] },
    ],
    remark: verdict === 'same' ? rawChangeOf(change) : `${verdict}, ${rawChangeOf(change)}`,
  };
}
