// How far a figure moves by chance. Changes are ratios, and a noise of 0.3 allows from 1/1.3 to 1.3.
import { sampleStandardDeviation } from 'simple-statistics';
import { mean } from '../report.ts';

/** "No slower" means within 10%. */
export const TOLERANCE = 0.1;
/**
 * On a shared machine, one pair of runs in a hundred differs by more. The cap keeps a doubling from counting as noise.
 */
export const MAX_NOISE = 0.7;
/** Reports round their times to this. */
const RESOLUTION_MS = 0.001;
/** One-sided 99% values of Student's t, for 2, 3, 4... runs. The last is used for any larger count. */
const STUDENT_T = [31.82, 6.96, 4.54, 3.75, 3.36, 3.14, 3, 2.9, 2.82, 2.76, 2.72, 2.68, 2.65, 2.62, 2.6];
const STANDARD_ERRORS = 3;

export const ratioOf = (before: number, after: number): number =>
  Math.max(after, RESOLUTION_MS) / Math.max(before, RESOLUTION_MS);

/** 1 for a rise beyond the noise, -1 for such a fall, and otherwise 0. */
export const directionOf = (ratio: number, noise: number): number =>
  Number(ratio > 1 + noise) - Number(ratio < 1 / (1 + noise));

const standardError = (values: readonly number[]): number =>
  values.length < 2 ? 0 : sampleStandardDeviation(values) / Math.sqrt(values.length);

/** Estimates noise from the spread of each run's block medians, relative to that run's own mean. */
export function noiseWithinRuns(...runs: (readonly number[] | undefined)[]): number {
  const errors = runs.map((blocks = []) => standardError(blocks) / Math.max(mean(blocks), RESOLUTION_MS));
  return STANDARD_ERRORS * Math.hypot(...errors);
}

/** Estimates noise from the ratios of repeated pairs of runs. The result is never above `ofOnePair`. */
export function noiseBetweenRuns(ratios: readonly number[], ofOnePair: number): number {
  if (ratios.length < 2) return ofOnePair;
  const t = STUDENT_T[Math.min(ratios.length - 2, STUDENT_T.length - 1)];
  return Math.min(ofOnePair, Math.max(TOLERANCE, Math.expm1(t * standardError(ratios.map(Math.log)))));
}
