import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Button } from '../../shared/buttons.tsx';
import type { Game } from '../game/game.ts';
import { isTyping } from '../keyboard.ts';

interface Props {
  readonly game: Game;
  readonly title: string;
  readonly class?: 'bag' | 'dialog' | 'journal' | 'shop' | 'people' | 'trade' | 'trainer';
  readonly onClose?: () => void;
  /** The tabs and the footer stay in sight, while the children scroll between them. */
  readonly tabs?: ComponentChildren;
  readonly footer?: ComponentChildren;
  readonly children: ComponentChildren;
}

/** Takes the focus unless the player is typing, so that Tab reaches its buttons, and restores the focus on closing. */
export function Panel({ game, title, class: kind, onClose, tabs, footer, children }: Props): JSX.Element {
  const panelRef = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const [panel, opener] = [panelRef.current, document.activeElement];
    if (!isTyping()) panel?.focus();
    return () => {
      if (panel?.contains(document.activeElement) && opener instanceof HTMLButtonElement) opener.focus();
    };
  }, []);
  return (
    <section ref={panelRef} class={`panel ${kind ?? ''}`} role="dialog" aria-label={title} tabIndex={-1}>
      <header>
        <h2>{title}</h2>
        <Button label="×" aria-label="Close" onClick={onClose ?? (() => game.show(undefined))} />
      </header>
      {tabs}
      <div class="body">{children}</div>
      {footer && <footer>{footer}</footer>}
    </section>
  );
}
