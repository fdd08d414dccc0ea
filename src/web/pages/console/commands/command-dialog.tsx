import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { trimSpaces } from '../../../../base/text.ts';
import { ConfirmDialog } from '../../shared/confirm-dialog.tsx';
import type { Field, Proposal, Values } from './proposal.ts';
import type { Commands } from './use-commands.ts';

const MAX_TEXT_LENGTH = 200;

interface Props {
  readonly proposal: Proposal;
  readonly act: Commands['act'];
  readonly onClose: () => void;
}

/** If the command is refused, it opens again with the reason and with what was typed. */
export function CommandDialog({ proposal, act, onClose }: Props): VNode {
  const { verb, name, heading = verb, effect, isDestructive, fields = [], lineFor } = proposal;
  const [refused, setRefused] = useState<{ readonly count: number; readonly values: Values; readonly text: string }>();
  const sentCount = useRef(0);
  const refusedCount = refused?.count ?? 0;

  async function confirm(form: FormData): Promise<void> {
    const values = Object.fromEntries(fields.map((field) => [field.name, valueOf(field, form)]));
    const count = ++sentCount.current;
    const { ok, text } = await act(lineFor(values));
    if (ok || fields.length === 0) onClose();
    else setRefused({ count, values, text });
  }

  return (
    <ConfirmDialog
      key={refusedCount}
      title={`${heading} ${name}`}
      label={`${verb} ${name}`}
      effect={effect}
      confirmLabel={verb}
      tone={isDestructive ? 'destructive' : 'primary'}
      onConfirm={(form) => void confirm(form)}
      onClose={() => sentCount.current === refusedCount && onClose()}
    >
      {refused && (
        <p class="problem" role="alert">
          {refused.text}
        </p>
      )}
      {fields.length > 0 && (
        <div class="inputs">
          {fields.map((field) => (
            <Input key={field.name} field={field} value={refused?.values[field.name] ?? `${field.initial ?? ''}`} />
          ))}
        </div>
      )}
    </ConfirmDialog>
  );
}

function valueOf({ name, range }: Field, form: FormData): string {
  const text = trimSpaces(form.get(name) as string);
  // A number field lets "1e3" through, and a command does not.
  return range && text ? `${Number(text)}` : text;
}

function Input({ field: { name, label, range, isOptional }, value }: { field: Field; value: string }): VNode {
  const common = { name, defaultValue: value, required: !isOptional };
  return (
    <label>
      {label}
      {range ? (
        <input {...common} type="number" min={range[0]} max={range[1]} />
      ) : (
        <input {...common} maxLength={MAX_TEXT_LENGTH} autocomplete="off" />
      )}
    </label>
  );
}
