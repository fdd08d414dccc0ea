// A comparison in words, for the terminal and the HTML report alike.
import { type Comparison, type SystemChange, WHOLE_TICK } from './comparison.ts';
import type { Change } from './judge.ts';
import { directionOf, TOLERANCE } from './noise.ts';
import { signedPercent } from './warnings.ts';

export const HEADINGS = ['system', 'before ms', 'after ms', 'change', 'noise', 'work before', 'work after', 'verdict'];

export interface Row {
  readonly name: string;
  readonly change: Change;
  /** One cell for each heading. */
  readonly cells: readonly string[];
}

export function rowsOf({ systems, tickMs, figures }: Comparison): Row[] {
  return [
    ...Object.entries(systems).map(([name, system]) =>
      rowOf(system.statistic === 'mean' ? `${name} (mean)` : name, system, system.work),
    ),
    rowOf(WHOLE_TICK, tickMs),
    ...Object.entries(figures).map(([name, change]) => rowOf(name, change)),
  ];
}

function rowOf(name: string, change: Change, work: SystemChange['work'] = {}): Row {
  const { before, after, ratio, noise, verdict } = change;
  const counts = [work.before, work.after].map((count) =>
    work.before || work.after ? (count?.toFixed(1) ?? '?') : '',
  );
  const times = [before.toFixed(3), after.toFixed(3), signedPercent(ratio), `${Math.round(100 * noise)}%`];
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
  const treatment = drift?.isReal ? 'which is more than noise' : 'which is taken out of each change';
  const notes: [string, string][] = [
    ['runs', runs > 1 ? `${runs} of each, alternating` : 'one of each'],
    ['drift', drift ? `${signedPercent(drift.ratio)} in the typical system, ${treatment}` : ''],
    ['ignored', `changes under ${floorMs} ms`],
    ['appeared', listed(added)],
    ['vanished', listed(removed)],
    ...warnings.map((warning): [string, string] => ['warning', warning]),
  ];
  return notes.filter(([, text]) => text !== '');
}

export function conclusionOf({ regressions, improvements }: Comparison): string {
  const slower = regressions.length > 0 ? `regression in ${regressions.join(', ')}` : 'no slower';
  if (improvements.length > 0) return `${slower}; faster in ${improvements.join(', ')}`;
  return regressions.length > 0 ? slower : 'no change beyond the noise';
}
