import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { ECONOMY_VIEWS } from '../../../contracts/economy.ts';
import { mayUse } from '../../console-access.ts';
import type { Access } from '../../contracts.ts';

const VIEWS = [
  'World',
  'Players',
  'Accounts',
  'Bans',
  'Guilds',
  'History',
  'Economy',
  'Clips',
  'Charts',
  'Slow ticks',
  'Behaviours',
  'Audit',
  'Commands',
] as const;

export type ViewName = (typeof VIEWS)[number];

/** The route that a view needs. A view that is neither here nor in `mayOpen` needs the top GM level. */
const ROUTES: Partial<Record<ViewName, string>> = {
  World: 'map',
  Players: 'players',
  Bans: 'sanctions/mutes',
  Guilds: 'guilds',
  Clips: 'clips',
  Audit: 'audit',
  Commands: 'command',
};

function mayOpen(access: Access, view: ViewName): boolean {
  if (view === 'Accounts') return access.commands.includes('account');
  if (view === 'Economy') return ECONOMY_VIEWS.every((part) => mayUse(access, `economy/${part}`));
  return mayUse(access, ROUTES[view] ?? '');
}

/** All of them until the shard has answered. */
const viewsFor = (access?: Access): ViewName[] => VIEWS.filter((view) => !access || mayOpen(access, view));

export const hashOf = (view: ViewName): string => `#${view.toLowerCase().replace(' ', '-')}`;

/** The view is kept in the URL's hash, with its own query after a `?`, so that reloading and going back work. */
export function useView(access?: Access): { view: ViewName; query: string; allowed: ViewName[] } {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = (): void => setHash(location.hash);
    follow();
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  const [start] = hash.split('?', 1);
  const allowed = viewsFor(access);
  return {
    view: allowed.find((view) => hashOf(view) === start) ?? allowed[0],
    query: hash.slice(start.length),
    allowed,
  };
}

/** Returns the query's `id`: undefined if absent, or 0, which matches nothing, if it is not a whole number. */
export function idIn(query: string): number | undefined {
  const text = new URLSearchParams(query).get('id');
  if (!text) return undefined;
  return /^\d{1,9}$/.test(text) ? Number(text) : 0;
}

export function Navigation({
  view,
  allowed,
  scriptFaults,
}: {
  view: ViewName;
  allowed: ViewName[];
  scriptFaults: number;
}): VNode {
  return (
    <nav aria-label="Views">
      {allowed.map((name) => (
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
