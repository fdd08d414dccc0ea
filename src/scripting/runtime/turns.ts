import type { Script } from './script.ts';
import { runWatched } from './watchdog.ts';

/** Runs the scripts that have something to do. Their actions wait for `settle`. */
export function runScripts(scripts: Iterable<Script>, timeoutMs: number): Script[] {
  const due: Script[] = [];
  for (const script of scripts) if (script.resumeIfDue()) script.timed(() => script.prepare() && due.push(script));
  runWatched(due, timeoutMs);
  return due;
}

export function settleScripts(scripts: readonly Script[]): void {
  for (const script of scripts) script.timed(() => script.settle());
}
