import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Button } from './buttons.tsx';
import { DOUBLE_CLICK_MS } from './double-click.ts';
import './confirm-dialog.css';

export interface Confirmation {
  readonly title: string;
  /** The accessible name. Defaults to the title. */
  readonly label?: string;
  readonly role?: 'alertdialog';
  /** What confirming will do. */
  readonly effect: string;
  readonly confirmLabel: string;
  readonly cancelLabel?: string;
  readonly tone?: 'primary' | 'destructive';
  /** Fields of the form. The first has the focus; with none, the cancel button has. */
  readonly children?: ComponentChildren;
  readonly onConfirm: (form: FormData) => void;
}

interface Props extends Confirmation {
  /** Called however the dialog closes, also after `onConfirm`. Stop rendering it then. */
  readonly onClose: () => void;
}

/**
 * A modal question, open for as long as it is rendered. Its buttons do nothing at first, so that the click or key that
 * opened it cannot also answer it. Esc cancels at any time, and the focus returns to where it was.
 */
export function ConfirmDialog(props: Props): JSX.Element {
  const { title, label = title, role, effect, confirmLabel, cancelLabel = 'Cancel', tone = 'primary' } = props;
  const dialogRef = useRef<HTMLDialogElement>(null);
  const [isReady, setReady] = useState(false);
  useLayoutEffect(() => {
    const dialog = dialogRef.current;
    dialog?.showModal();
    const timer = setTimeout(() => setReady(true), DOUBLE_CLICK_MS);
    return () => {
      clearTimeout(timer);
      dialog?.close();
    };
  }, []);

  const submit = (event: Event): void => {
    if (isReady) props.onConfirm(new FormData(event.currentTarget as HTMLFormElement));
    else event.preventDefault();
  };
  return (
    <dialog
      ref={dialogRef}
      class="confirm"
      role={role}
      aria-label={label}
      onClose={props.onClose}
      // The page's hotkeys must not act behind the dialog.
      onKeyDown={(event) => event.stopPropagation()}
    >
      {/* A user who types into a field has seen the dialog, so its buttons are enabled. */}
      <form method="dialog" onSubmit={submit} onInput={() => setReady(true)}>
        <h2>{title}</h2>
        <p>{effect}</p>
        {props.children}
        <div class="answers">
          <Button label={cancelLabel} aria-disabled={!isReady} onClick={() => isReady && dialogRef.current?.close()} />
          <button type="submit" class={tone} aria-disabled={!isReady}>
            {confirmLabel}
          </button>
        </div>
      </form>
    </dialog>
  );
}
