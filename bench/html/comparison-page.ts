// The report of `bench compare`.
import type { Markup } from '../../src/web/markup.ts';
import type { Comparison } from '../compare/comparison.ts';
import type { Verdict } from '../compare/judge.ts';
import { conclusionOf, HEADINGS, notesOf, type Row, rowsOf } from '../compare/table.ts';
import { signedPercent } from '../compare/warnings.ts';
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
  const rows = rowsOf(comparison);
  const systemCount = Object.keys(comparison.systems).length;
  const sides: Labelled[] = [
    ['before', before.workload || before.label],
    ['after', after.workload || after.label],
  ];
  const systems = rows
    .slice(0, systemCount)
    .sort((a, b) => longerOf(b) - longerOf(a))
    .filter(({ change }, rank) => change.verdict !== 'same' || rank < MAX_UNCHANGED_BARS);
  const cells = rows.map(({ cells, change: { verdict } }) => ({
    cells,
    colour: verdict === 'same' ? undefined : AFTER[verdict].colour,
  }));
  return page('Benchmark comparison', `${before.label} → ${after.label}`, [
    banner(regressions.length === 0, conclusionOf(comparison)),
    tiles([
      ['tick p50 before', `${short(tickMs.before)} ms`],
      ['tick p50 after', `${short(tickMs.after)} ms`],
      ['slower', `${regressions.length} of ${rows.length}`],
      ['faster', `${improvements.length} of ${rows.length}`],
    ]),
    section('What was compared', '', notes([...sides, ...notesOf(comparison)])),
    changeSection(
      'Before and after, by system',
      "The costliest systems, and any that changed. The band is where an unchanged one may land, given the noise and the machine's drift.",
      systems,
    ),
    changeSection('Overall', 'What all the systems come to.', rows.slice(systemCount)),
    section(
      'Every figure',
      'Times are p50s. Work is the mean number of things that a system handled in a tick.',
      table(HEADINGS, cells, 'verdicts'),
    ),
  ]);
}

const longerOf = ({ change }: Row): number => Math.max(change.before, change.after);

function changeSection(heading: string, caption: string, rows: readonly Row[]): Markup | undefined {
  return rows.length > 0 ? section(heading, caption, barPlot('ms', KEYS, rows.map(barsOf))) : undefined;
}

function barsOf({ name, change: { before, after, ratio, noise, verdict } }: Row): BarRow {
  const unchanged = after / ratio || before;
  return {
    name,
    bars: [
      { ...BEFORE, value: before },
      { ...AFTER[verdict], value: after, band: [unchanged / (1 + noise), unchanged * (1 + noise)] },
    ],
    remark: verdict === 'same' ? signedPercent(ratio) : `${verdict}, ${signedPercent(ratio)}`,
  };
}
