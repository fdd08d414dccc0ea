import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Clip } from '../../../../client/spectator/clip.ts';
import { type Mention, transcribe } from '../../../../client/spectator/transcript.ts';
import { Button } from '../../shared/buttons.tsx';
import { formatStopwatch } from '../format.ts';

/** How many entries are shown before the playback time, and how many after. */
const MAX_SHOWN = 100;
const VERBS = { say: 'says', shout: 'shouts', warning: 'warns' };

export type LogEntry = Mention & { readonly text: string };

export function logOf(clip: Clip): LogEntry[] {
  const { arrivals, deaths, departures, lines } = transcribe(clip, { withMoves: false });
  const ofPlayers = (all: Mention[]): Mention[] => all.filter(({ atMs, role }) => role === 'player' && atMs > 0);
  return [
    ...ofPlayers(arrivals).map((entry) => ({ ...entry, text: 'arrives' })),
    ...lines.map((entry) => ({ ...entry, text: `${VERBS[entry.channel]}: ${entry.text}` })),
    ...deaths.map((entry) => ({ ...entry, text: 'dies' })),
    ...ofPlayers(departures).map((entry) => ({ ...entry, text: 'leaves' })),
  ].sort((a, b) => a.atMs - b.atMs);
}

interface Props {
  readonly entries: readonly LogEntry[];
  readonly nowMs: number;
  readonly onSeek: (ms: number) => void;
}

export function ClipLog({ entries, nowMs, onSeek }: Props): VNode {
  const listRef = useRef<HTMLOListElement>(null);
  const past = 1 + entries.findLastIndex(({ atMs }) => atMs <= nowMs);
  useLayoutEffect(() => listRef.current?.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest' }), [past]);
  // Memoised, because the viewer renders on every frame.
  return useMemo(() => {
    const first = Math.max(0, past - MAX_SHOWN);
    return (
      <ol ref={listRef} class="clip-log" aria-label="What happened">
        {entries.slice(first, past + MAX_SHOWN).map(({ atMs, name, text }, index) => (
          <li
            key={first + index}
            class={first + index < past ? undefined : 'coming'}
            aria-current={first + index === past - 1 ? 'time' : undefined}
          >
            <Button label={formatStopwatch(atMs)} class="link" onClick={() => onSeek(atMs)} />
            <span>
              <b>{name}</b> {text}
            </span>
          </li>
        ))}
        {entries.length === 0 && <li class="faint">Nobody spoke, died, came or went.</li>}
      </ol>
    );
  }, [entries, past]);
}
