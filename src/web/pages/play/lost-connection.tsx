import type { ComponentChildren, JSX } from 'preact';
import { Modal } from './modal.tsx';

export function LostConnection({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <Modal title="Connection lost">
      <p>{children}</p>
      <button type="button" class="primary" onClick={() => location.reload()}>
        Reconnect
      </button>
    </Modal>
  );
}
