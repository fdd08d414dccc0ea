import type { VNode } from 'preact';
import { MOST_MINUTES } from '../../../../messages/gm-commands.ts';
import { ConfirmDialog } from '../confirm-dialog.tsx';
import type { Sanction } from './sanctions.ts';

interface Props {
  readonly sanction: Sanction;
  readonly name: string;
  readonly onConfirm: (line: string) => void;
  readonly onClose: () => void;
}

export function SanctionDialog({ sanction, name, onConfirm, onClose }: Props): VNode {
  const { verb, heading, effect, minutes } = sanction;

  function confirm(form: FormData): void {
    const [typedMinutes, reason] = ['minutes', 'reason'].map((field) => ((form.get(field) ?? '') as string).trim());
    // A number field lets "1e3" through, and a command does not.
    onConfirm(sanction.lineFor(name, { minutes: typedMinutes && `${Number(typedMinutes)}`, reason }));
  }

  return (
    <ConfirmDialog verb={verb} name={name} heading={heading} effect={effect} onConfirm={confirm} onClose={onClose}>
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
    </ConfirmDialog>
  );
}
