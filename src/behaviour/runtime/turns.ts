import type { Script } from './script.ts';
import type { Watchdog } from './watchdog.ts';

/** Runs the scripts that have something to do, all under one watchdog. Their actions wait for `settle`. */
export function runScripts(scripts: Iterable<Script>, watchdog: Watchdog, timeoutMs: number): Script[] {
  const due: Script[] = [];
  for (const script of scripts) if (!script.isOff) script.timed(() => script.prepare() && due.push(script));

  for (let next = 0; next < due.length; ) {
    const first = next;
    const startedAt: number[] = [];
    const hasReturned = watchdog(() => {
      while (next < due.length) {
        const script = due[next];
        startedAt[next++ - first] = performance.now();
        script.timed(() => script.run());
      }
    });
    if (hasReturned || next === first) continue;

    // The one that was cut short need not be the one that used up the time.
    startedAt.push(performance.now());
    const spentMs = startedAt.slice(1).map((time, index) => time - startedAt[index]);
    due[next - 1].dropRequests();
    due[first + spentMs.indexOf(Math.max(...spentMs))].switchOff(
      `it did not return within ${timeoutMs} ms; look for an endless loop`,
    );
  }
  return due;
}

export function settleScripts(scripts: readonly Script[]): void {
  for (const script of scripts) script.timed(() => script.settle());
}
