import type { ComponentChildren, JSX } from 'preact';
import { Modal } from './modal.tsx';

export function LostConnection({
  onRetry,
  children,
}: {
  onRetry: () => void;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <Modal title="Connection lost">
      <p>{children}</p>
      <button type="button" class="primary" onClick={() => onRetry()}>
        Reconnect
      </button>
    </Modal>
  );
}
