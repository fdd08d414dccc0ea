// A comparison in words, for the terminal and the HTML report alike.
import { describeBuild, describeHost } from '../environment.ts';
import { type Comparison, type SystemChange, WHOLE_TICK, WHOLE_TICK_P99 } from './comparison.ts';
import type { Change } from './judge.ts';
import { directionOf, TOLERANCE } from './noise.ts';
import { signedPercent } from './warnings.ts';

export const HEADINGS = [
  'system',
  'before ms',
  'after ms',
  'change',
  'less drift',
  'noise',
  'work before',
  'work after',
  'verdict',
];

export interface Row {
  readonly name: string;
  readonly change: Change;
  /** One cell for each heading. */
  readonly cells: readonly string[];
}

export const longerOf = ({ change }: Row): number => Math.max(change.before, change.after);

/** The change between a row's own two times. */
export const rawChangeOf = ({ before, after }: Change): string =>
  before > 0 ? signedPercent(after / before) : after > 0 ? 'from 0' : '0%';

/** The costliest system first. Unchanged ones below the floor are summed in one row. */
export function systemRowsOf({ systems, floorMs }: Comparison): Row[] {
  const rows = Object.entries(systems)
    .map(([name, system]) =>
      rowOf(system.statistic === 'p50' ? name : `${name} (${system.statistic})`, system, system.work),
    )
    .sort((a, b) => longerOf(b) - longerOf(a));
  const folded = rows.filter((row) => row.change.verdict === 'same' && longerOf(row) < floorMs);
  if (folded.length < 2) return rows;
  const sum = (side: 'before' | 'after'): number => folded.reduce((total, { change }) => total + change[side], 0);
  const rest = rowOf(`${folded.length} others`, {
    verdict: 'same',
    before: sum('before'),
    after: sum('after'),
    ratio: 1,
    noise: 0,
  });
  const cells = rest.cells.map((cell, column) => (column > HEADINGS.indexOf('change') ? '' : cell));
  return [...rows.filter((row) => !folded.includes(row)), { ...rest, cells }];
}

export function overallRowsOf({ tickMs, tickP99Ms, figures }: Comparison): Row[] {
  const changes = { [WHOLE_TICK]: tickMs, [WHOLE_TICK_P99]: tickP99Ms, ...figures };
  return Object.entries(changes).map(([name, change]) => rowOf(name, change));
}

function rowOf(name: string, change: Change, work: SystemChange['work'] = {}): Row {
  const { before, after, ratio, noise, verdict } = change;
  const counts = [work.before, work.after].map((count) =>
    work.before || work.after ? (count?.toFixed(1) ?? '?') : '',
  );
  const times = [
    before.toFixed(3),
    after.toFixed(3),
    rawChangeOf(change),
    before > 0 ? signedPercent(ratio) : '',
    `${Math.round(100 * noise)}%`,
  ];
  return { name, change, cells: [name, ...times, ...counts, verdict === 'same' ? '' : verdict + describeWork(work)] };
}

function describeWork({ before, after }: SystemChange['work']): string {
  if (before === undefined || after === undefined || before + after === 0) return '';
  if (before === 0) return ', with new work';
  if (directionOf(after / before, TOLERANCE) === 0) return ', at the same work';
  return `, with ${signedPercent(after / before)} work`;
}

/** Labelled remarks to go with the rows. */
export function notesOf({
  before,
  after,
  added,
  removed,
  drift,
  floorMs,
  runs,
  warnings,
}: Comparison): [label: string, text: string][] {
  const listed = (systems: Comparison['added']): string =>
    Object.entries(systems)
      .map(([name, p50]) => `${name} (${p50.toFixed(3)} ms)`)
      .join(', ');
  const treatment = drift?.isReal ? 'which is more than noise' : 'which "less drift" leaves out';
  const notes: [string, string][] = [
    ...Object.entries({ before, after }).map(([side, { environment }]): [string, string] => [
      `${side} on`,
      environment ? `${describeBuild(environment)}; ${describeHost(environment)}` : '',
    ]),
    ['runs', runs > 1 ? `${runs} of each, alternating` : 'one of each'],
    ['drift', drift ? `${signedPercent(drift.ratio)} in the typical system, ${treatment}` : ''],
    ['ignored', `changes under ${floorMs} ms`],
    ['appeared', listed(added)],
    ['vanished', listed(removed)],
    ...warnings.map((warning): [string, string] => ['warning', warning]),
  ];
  return notes.filter(([, text]) => text !== '');
}

export function conclusionOf(comparison: Comparison): string {
  return [changesOf(comparison), comparison.budget?.cause].filter(Boolean).join('; ');
}

function changesOf({ regressions, improvements }: Comparison): string {
  const slower = regressions.length > 0 ? `regression in ${regressions.join(', ')}` : 'no slower';
  if (improvements.length > 0) return `${slower}; faster in ${improvements.join(', ')}`;
  return regressions.length > 0 ? slower : 'no change beyond the noise';
}
