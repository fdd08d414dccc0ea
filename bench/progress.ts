export type Progress = (step: string) => void;

const EVERY_MS = 5_000;

const duration = (seconds: number): string =>
  seconds < 100 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`;

/**
 * Announces a step. Call the result with how much of `total` is done, and every few seconds it says how long is left.
 * Without a `total`, it counts ticks.
 */
export function countdown(
  progress: Progress,
  step: string,
  total?: number,
  now = (): number => performance.now(),
): (done: number) => void {
  progress(step);
  const begunAt = now();
  let shownAt = begunAt;
  return (done) => {
    if (now() - shownAt < EVERY_MS || done <= 0 || done === total) return;
    shownAt = now();
    if (total === undefined) return progress(`${step}: ${done} ticks so far`);
    const secondsLeft = ((shownAt - begunAt) / 1_000) * (total / done - 1);
    progress(`${step}: ${Math.floor((100 * done) / total)}%, about ${duration(secondsLeft)} left`);
  };
}
