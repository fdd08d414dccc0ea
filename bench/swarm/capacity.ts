/** The search ends when the bounds are this close, which is about as close as two runs come. */
const PRECISION = 0.05;
const STEPS = [50, 10];

/** The largest population that `holds`, or 0: doubling from `first` until one does not, and then halving the gap. */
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
