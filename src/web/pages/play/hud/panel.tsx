import type { ComponentChildren, JSX } from 'preact';
import type { Game } from '../game/game.ts';

export function Panel({
  game,
  title,
  children,
}: {
  game: Game;
  title: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section class="panel" role="dialog" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <button type="button" aria-label="Close" onClick={() => game.show(undefined)}>
          ×
        </button>
      </header>
      {children}
    </section>
  );
}
