import { median } from 'simple-statistics';
import { rounded } from '../report.ts';
import { directionOf, noiseBetweenRuns, ratioOf, TOLERANCE } from './noise.ts';

export type Verdict = 'slower' | 'faster' | 'same';

/** One figure, from one pair of runs. */
export interface Reading {
  readonly before: number;
  readonly after: number;
  /** The ratio that is attributed to the machine's speed. */
  readonly drift: number;
}

export interface Allowance {
  /** The noise if there were only one pair of runs. */
  readonly noise: number;
  /** A smaller change is ignored, even if it is statistically significant. */
  readonly floorMs: number;
}

export interface Change {
  readonly verdict: Verdict;
  /** In ms: the median of the runs. */
  readonly before: number;
  readonly after: number;
  /** After over before, without the machine's drift. */
  readonly ratio: number;
  readonly noise: number;
}

export function judge(readings: readonly Reading[], allowance: Allowance): Change {
  const ratios = readings.map(({ before, after, drift }) => ratioOf(before * drift, after));
  const [ratio, noise] = [median(ratios), noiseBetweenRuns(ratios, allowance.noise)];
  const direction = directionOf(ratio, noise);
  // The raw times must agree: a system whose time is unchanged while the others got faster is not slower.
  const isOnTheClock =
    direction === directionOf(median(readings.map(({ before, after }) => ratioOf(before, after))), TOLERANCE);
  const changeMs = rounded(median(readings.map(({ before, after, drift }) => after - before * drift)));
  const counts = direction !== 0 && isOnTheClock && Math.abs(changeMs) >= allowance.floorMs;
  return {
    verdict: counts ? (direction > 0 ? 'slower' : 'faster') : 'same',
    before: rounded(median(readings.map(({ before }) => before))),
    after: rounded(median(readings.map(({ after }) => after))),
    ratio: rounded(ratio),
    noise: rounded(noise),
  };
}
