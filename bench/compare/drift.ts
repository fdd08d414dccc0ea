// A busy machine slows every system alike, and a change of code seldom does.
import { median } from 'simple-statistics';
import { directionOf, MAX_NOISE, noiseBetweenRuns } from './noise.ts';
import type { SavedReport } from './saved-report.ts';

/** Below this, rounding decides a ratio. */
const MEASURABLE_MS = 0.005;

/** A run of each side, made one straight after the other if they were alternated. */
export type Pair = readonly [before: SavedReport, after: SavedReport];

export interface Drift {
  /** By how much the typical system changed. */
  readonly ratio: number;
  readonly noise: number;
  /** It is more than a machine does by itself. */
  readonly isReal: boolean;
  /** For each pair, the ratio that is put down to the machine. */
  readonly ofMachine: readonly number[];
}

/** Undefined if there are too few systems to tell what they have in common. */
export function driftOf(pairs: readonly Pair[]): Drift | undefined {
  const ratios = pairs.map(commonRatio).filter((ratio) => ratio !== undefined);
  if (ratios.length < pairs.length) return undefined;
  const [ratio, noise] = [median(ratios), noiseBetweenRuns(ratios, MAX_NOISE)];
  const isReal = directionOf(ratio, noise) !== 0;
  return { ratio, noise, isReal, ofMachine: isReal ? ratios.map((each) => each / ratio) : ratios };
}

function commonRatio([before, after]: Pair): number | undefined {
  const ratios = [...before.systems].flatMap(([name, { p50 }]) => {
    const later = after.systems.get(name)?.p50 ?? 0;
    return Math.min(p50, later) >= MEASURABLE_MS ? [later / p50] : [];
  });
  if (ratios.length < 2) return undefined;
  // With an even count, the extra 1 picks the value nearest to "no change" between the two middle ratios: if half of
  // the systems changed and half did not, the machine's speed did not.
  return median(ratios.length % 2 === 0 ? [...ratios, 1] : ratios);
}
