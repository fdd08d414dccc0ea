import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';

const VIEWS = [
  'World',
  'Players',
  'Bans',
  'Guilds',
  'History',
  'Clips',
  'Charts',
  'Slow ticks',
  'Behaviours',
  'Commands',
] as const;

export type ViewName = (typeof VIEWS)[number];

export const hashOf = (view: ViewName): string => `#${view.toLowerCase().replace(' ', '-')}`;

/** The view is kept in the URL's hash, with its own query after a `?`, so that reloading and going back work. */
export function useView(): { view: ViewName; query: string } {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = (): void => setHash(location.hash);
    follow();
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  const [start] = hash.split('?', 1);
  return { view: VIEWS.find((view) => hashOf(view) === start) ?? 'World', query: hash.slice(start.length) };
}

/** Returns the query's `id`: undefined if absent, or 0, which matches nothing, if it is not a whole number. */
export function idIn(query: string): number | undefined {
  const text = new URLSearchParams(query).get('id');
  if (!text) return undefined;
  return /^\d{1,9}$/.test(text) ? Number(text) : 0;
}

export function Navigation({ view, scriptFaults }: { view: ViewName; scriptFaults: number }): VNode {
  return (
    <nav aria-label="Views">
      {VIEWS.map((name) => (
        <a key={name} href={hashOf(name)} aria-current={name === view ? 'page' : undefined}>
          {name}
          {name === 'Behaviours' && scriptFaults > 0 && (
            <span class="count" title="Problems in scripts">
              {scriptFaults}
            </span>
          )}
        </a>
      ))}
    </nav>
  );
}
