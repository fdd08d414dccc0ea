import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';

const VIEWS = ['World', 'Players', 'Charts', 'Slow ticks', 'Behaviours', 'Commands'] as const;

export type ViewName = (typeof VIEWS)[number];

const hashOf = (view: ViewName): string => `#${view.toLowerCase().replace(' ', '-')}`;
const viewInAddress = (): ViewName => VIEWS.find((view) => hashOf(view) === location.hash) ?? 'World';

/** The view is kept in the address, so that reloading and going back work. */
export function useView(): [ViewName, (view: ViewName) => void] {
  const [view, setView] = useState(viewInAddress);
  useEffect(() => {
    const follow = (): void => setView(viewInAddress());
    follow();
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  return [view, (next) => location.assign(hashOf(next))];
}

export function Navigation({ view, scriptFaults }: { view: ViewName; scriptFaults: number }): VNode {
  return (
    <nav aria-label="Views">
      {VIEWS.map((name) => (
        <a key={name} href={hashOf(name)} aria-current={name === view ? 'page' : undefined}>
          {name}
          {name === 'Behaviours' && scriptFaults > 0 && (
            <span class="count" title="Scripts with errors">
              {scriptFaults}
            </span>
          )}
        </a>
      ))}
    </nav>
  );
}
