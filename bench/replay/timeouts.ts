import type { Entry } from '../../src/replay/format.ts';

/** `timeouts` holds, by script, how many of its actions were done before it was stopped. */
type Tick = Extract<Entry, { kind: 'tick' }> & { readonly timeouts: Map<string, number> };

/** Attaches each script timeout to the preceding tick entry, the tick in which it happened. */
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
