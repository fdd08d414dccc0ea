import type { TargetedSubmitEvent, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { MOST_MINUTES } from '../../../../messages/gm-commands.ts';
import type { Sanction } from './sanctions.ts';

interface Props {
  readonly sanction: Sanction;
  readonly name: string;
  readonly onConfirm: (line: string) => void;
  readonly onClose: () => void;
}

export function SanctionDialog({ sanction, name, onConfirm, onClose }: Props): VNode {
  const { verb, heading = verb, effect, minutes } = sanction;
  const dialogRef = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialogRef.current?.showModal(), []);

  function confirm({ currentTarget }: TargetedSubmitEvent<HTMLFormElement>): void {
    const form = new FormData(currentTarget);
    const [typedMinutes, reason] = ['minutes', 'reason'].map((field) => ((form.get(field) ?? '') as string).trim());
    // A number field lets "1e3" through, and a command does not.
    onConfirm(sanction.lineFor(name, { minutes: typedMinutes && `${Number(typedMinutes)}`, reason }));
  }

  return (
    <dialog ref={dialogRef} class="panel" aria-label={`${verb} ${name}`} onClose={onClose}>
      <form method="dialog" onSubmit={confirm}>
        <h2>
          {heading} {name}
        </h2>
        <p class="faint">{effect}</p>
        {minutes && (
          <label>
            {minutes.label}
            <input
              name="minutes"
              type="number"
              min={1}
              max={MOST_MINUTES}
              defaultValue={minutes.initial}
              required={minutes.isRequired}
            />
          </label>
        )}
        <label>
          Reason, if any
          <input name="reason" maxLength={200} autocomplete="off" />
        </label>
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
