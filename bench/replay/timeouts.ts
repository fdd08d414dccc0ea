import type { Entry } from '../../src/replay/format.ts';

/** `timeouts` holds, by script, how many of its actions were done before it was stopped. */
type Tick = Extract<Entry, { kind: 'tick' }> & { readonly timeouts: Map<string, number> };

/** Moves the notes of scripts that timed out into the tick before them, which is where that happened. */
export function* withTimeouts(entries: Iterable<Entry>): Generator<Tick | Exclude<Entry, { kind: 'tick' }>> {
  let tick: Tick | undefined;
  for (const entry of entries) {
    if (entry.kind === 'scriptTimedOut') {
      tick?.timeouts.set(entry.name, entry.actionsDone ?? 0);
      continue;
    }
    if (tick) yield tick;
    if (entry.kind === 'tick') tick = { ...entry, timeouts: new Map() };
    else {
      tick = undefined;
      yield entry;
    }
  }
  if (tick) yield tick;
}
