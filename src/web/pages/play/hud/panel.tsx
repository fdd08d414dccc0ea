import type { ComponentChildren, JSX } from 'preact';
import type { Game } from '../game/game.ts';

interface Props {
  readonly game: Game;
  readonly title: string;
  readonly class?: 'people' | 'trade';
  readonly onClose?: () => void;
  readonly children: ComponentChildren;
}

export function Panel({ game, title, class: kind, onClose, children }: Props): JSX.Element {
  return (
    <section class={`panel ${kind ?? ''}`} role="dialog" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <button type="button" aria-label="Close" onClick={onClose ?? (() => game.show(undefined))}>
          ×
        </button>
      </header>
      {children}
    </section>
  );
}
