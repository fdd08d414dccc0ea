/** After a stall, at most this many ticks are made up for. The rest of the time is lost to the game. */
const MOST_TICKS_BEHIND = 4;

/** Calls `tick` every `periodMs` without drifting, and always lets I/O run in between. Gives the function that stops it. */
export function startTicker(periodMs: number, tick: () => void): () => void {
  let dueAt = performance.now() + periodMs;
  let timer = setTimeout(run, periodMs);

  function run(): void {
    dueAt = Math.max(dueAt, performance.now() - MOST_TICKS_BEHIND * periodMs) + periodMs;
    tick();
    timer = setTimeout(run, Math.max(0, dueAt - performance.now()));
  }

  return () => clearTimeout(timer);
}
