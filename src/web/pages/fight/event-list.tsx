import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { seconds, type ViewProps } from './tracks.ts';

export function EventList({ fight, ms, seek }: ViewProps & { readonly seek: (ms: number) => void }): JSX.Element {
  const [showsHits, setShowsHits] = useState(false);
  const list = useRef<HTMLOListElement>(null);
  const events = useMemo(
    () => fight.events.filter(({ kind }) => showsHits || (kind !== 'hit' && kind !== 'missed')),
    [fight, showsHits],
  );
  // Made once, because there may be thousands. Only the mark on the latest one moves.
  const rows = useMemo(
    () =>
      events.map((event) => (
        <li key={event} class={event.kind}>
          <button type="button" onClick={() => seek(event.ms)}>
            <time>{seconds(event.ms)}</time> <bdi>{event.text}</bdi>
          </button>
        </li>
      )),
    [events, seek],
  );
  const latest = events.findLastIndex((event) => event.ms <= ms);
  useEffect(() => {
    const row = list.current?.children[latest] as HTMLElement | undefined;
    row?.setAttribute('aria-current', 'true');
    list.current?.scrollTo({ top: (row?.offsetTop ?? 0) - list.current.clientHeight / 2 });
    return () => row?.removeAttribute('aria-current');
  }, [rows, latest]);
  return (
    <section class="events">
      <h2>Events</h2>
      <label>
        <input type="checkbox" checked={showsHits} onChange={() => setShowsHits(!showsHits)} /> Show hits
      </label>
      <ol ref={list}>{rows}</ol>
    </section>
  );
}
