import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import './confirm-dialog.css';

interface Props {
  readonly verb: string;
  /** Whom or what it is done to. */
  readonly name: string;
  /** What goes before the name, if not the verb. */
  readonly heading?: string;
  readonly effect: string;
  /** Fields of the form. With none, Cancel has the focus. */
  readonly children?: ComponentChildren;
  readonly onConfirm: (form: FormData) => void;
  readonly onClose: () => void;
}

export function ConfirmDialog({ verb, name, heading = verb, effect, children, onConfirm, onClose }: Props): VNode {
  const dialogRef = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialogRef.current?.showModal(), []);
  return (
    <dialog ref={dialogRef} class="panel" aria-label={`${verb} ${name}`} onClose={onClose}>
      <form method="dialog" onSubmit={({ currentTarget }) => onConfirm(new FormData(currentTarget))}>
        <h2>
          {heading} {name}
        </h2>
        <p class="faint">{effect}</p>
        {children}
        <div class="buttons">
          <button type="button" onClick={() => dialogRef.current?.close()}>
            Cancel
          </button>
          <button type="submit" class="primary">
            {verb}
          </button>
        </div>
      </form>
    </dialog>
  );
}
