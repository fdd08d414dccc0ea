// Keeps players connected while a debugger has paused the tick's thread.
import { isDebuggable } from '../base/debugging.ts';
import type { Gateway } from '../roles/gateway/gateway.ts';

/** Four of the longest ticks that the settings allow. */
const PAUSE_MS = 1_000;

/** Wraps a clock that is read in every tick. It leaves out pauses, in which no client could be heard. */
export function withoutPauses(clock: () => number): () => number {
  let [readAt, pausedMs] = [clock(), 0];
  return () => {
    const now = clock();
    if (now - readAt > PAUSE_MS && isDebuggable()) pausedMs += now - readAt;
    readAt = now;
    return now - pausedMs;
  };
}

/**
 * Ticks a gateway process while no batches come, so that it sends the heartbeats without which a browser hangs up.
 * Returns the function to call for each batch.
 */
export function tickDuringPauses(gateway: Gateway): () => void {
  const timer = setInterval(() => {
    gateway.beginTick();
    gateway.endTick();
  }, PAUSE_MS);
  return () => void timer.refresh();
}
