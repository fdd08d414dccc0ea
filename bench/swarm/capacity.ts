/** The search ends when its bounds are within this fraction, which is about the noise between two runs. */
const PRECISION = 0.05;
const STEPS = [50, 10];

/**
 * Returns the largest population for which `holds` is true, or 0. Doubles from `first` until it fails, then bisects.
 */
export async function findCapacity(
  first: number,
  most: number,
  holds: (players: number) => Promise<boolean>,
): Promise<number> {
  let [held, failed] = [0, Number.POSITIVE_INFINITY];
  for (let players = Math.min(first, most); players > held && players < failed; ) {
    if (await holds(players)) held = players;
    else failed = players;
    if (failed - held <= PRECISION * held) break;
    players = Number.isFinite(failed) ? roundNumberBetween(held, failed) : Math.min(most, 2 * held);
  }
  return held;
}

function roundNumberBetween(low: number, high: number): number {
  const step = STEPS.find((step) => 2 * step <= high - low) ?? 1;
  return step * Math.round((low + high) / 2 / step);
}
