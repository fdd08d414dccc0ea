import type { Game } from './game.ts';
import { step } from './orders.ts';

/** Far enough to last until a held key begins to repeat. */
const STEP = 500;
/** How often a held key sends a new destination. */
const STEER_MS = 200;

/** Runs in the direction of the arrow keys that are down, until the function that it returns is called. */
export function runWithArrows(game: Game): () => void {
  const stopped = new AbortController();
  const held = new Set<string>();
  let steeredAtMs = 0;
  const along = (more: string, less: string): number => STEP * (Number(held.has(more)) - Number(held.has(less)));

  const press = ({ key, repeat, altKey, target }: KeyboardEvent): void => {
    // In a panel or the chat, the arrows scroll or move the caret.
    if (!key.startsWith('Arrow') || altKey || (target as Element).closest('.body, footer, .chat')) return;
    held.add(key);
    if (repeat && performance.now() - steeredAtMs < STEER_MS) return;
    steeredAtMs = performance.now();
    step(game, along('ArrowRight', 'ArrowLeft'), along('ArrowDown', 'ArrowUp'));
  };
  addEventListener('keydown', press, { signal: stopped.signal });
  addEventListener('keyup', ({ key }) => held.delete(key), { signal: stopped.signal });
  addEventListener('blur', () => held.clear(), { signal: stopped.signal });
  return () => stopped.abort();
}
