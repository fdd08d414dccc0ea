import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Button } from '../shared/buttons.tsx';
import { isTyping } from './keyboard.ts';

interface Props {
  readonly title: string;
  /** A `waiting` message goes away by itself, so a stray key must not press its button. */
  readonly tone?: 'death' | 'waiting';
  readonly children: ComponentChildren;
}

/** A message that stays until the player acts on it. Its first button takes the focus, unless someone is typing. */
export function Modal({ title, tone, children }: Props): JSX.Element {
  const card = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!isTyping() && tone !== 'waiting') card.current?.querySelector('button')?.focus();
  }, []);
  return (
    <div class={`overlay ${tone ?? ''}`}>
      <div class="card" role="alertdialog" aria-label={title} ref={card}>
        <h2>{title}</h2>
        {children}
      </div>
    </div>
  );
}

export function LostConnection({ onRetry, children }: { onRetry: () => void } & Pick<Props, 'children'>): JSX.Element {
  return (
    <Modal title="Connection lost">
      <p>{children}</p>
      <Button label="Reconnect" class="primary" onClick={() => onRetry()} />
    </Modal>
  );
}
