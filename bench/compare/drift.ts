// Estimates drift: a change in the machine's speed between runs. It slows every system alike, which code seldom does.
import { median } from 'simple-statistics';
import { directionOf, MAX_NOISE, noiseBetweenRuns } from './noise.ts';
import type { SavedReport } from './saved-report.ts';

/** Below this time, a ratio is mostly rounding error. */
const MEASURABLE_MS = 0.005;

/** A run of each side, made one straight after the other if they were alternated. */
export type Pair = readonly [before: SavedReport, after: SavedReport];

export interface Drift {
  /** By how much the typical system changed. */
  readonly ratio: number;
  readonly noise: number;
  /** Whether the common change is too large to be the machine's, and so is attributed to the code. */
  readonly isReal: boolean;
  /** For each pair, the ratio that is attributed to the machine. */
  readonly ofMachine: readonly number[];
}

/** Returns undefined if too few systems are measurable to estimate a common change. */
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
