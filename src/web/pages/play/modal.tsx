import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface Props {
  readonly title: string;
  readonly tone?: 'death';
  readonly children: ComponentChildren;
}

/** News or a question that needs an answer. Its first button takes the focus, unless someone is typing. */
export function Modal({ title, tone, children }: Props): JSX.Element {
  const card = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!(document.activeElement instanceof HTMLInputElement)) card.current?.querySelector('button')?.focus();
  }, []);
  return (
    <div class={`veil ${tone ?? ''}`}>
      <div class="card" role="alertdialog" aria-label={title} ref={card}>
        <h2>{title}</h2>
        {children}
      </div>
    </div>
  );
}
