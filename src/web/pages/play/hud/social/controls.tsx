import type { JSX } from 'preact';

/** R-CHAR-2 */
export const MAX_NAME_LENGTH = 24;

interface ActProps {
  readonly label: string;
  /** The target's name, for the accessible label where a list has the same button in every row. */
  readonly on?: string;
  readonly tone?: 'primary';
  readonly disabled?: boolean;
  readonly run: () => void;
}

export function Act({ label, on, tone, disabled, run }: ActProps): JSX.Element {
  return (
    <button type="button" class={tone} aria-label={on && `${label}: ${on}`} disabled={disabled} onClick={run}>
      {label}
    </button>
  );
}

interface EntryProps {
  readonly label: string;
  readonly action: string;
  readonly maxLength: number;
  readonly onEnter: (text: string) => void;
}

/** One field and its button. */
export function Entry({ label, action, maxLength, onEnter }: EntryProps): JSX.Element {
  const submit = (event: Event): void => {
    event.preventDefault();
    const field = (event.currentTarget as HTMLFormElement).elements[0] as HTMLInputElement;
    const text = field.value.trim();
    if (text) onEnter(text);
    field.value = '';
  };
  return (
    <form class="entry" onSubmit={submit}>
      <input aria-label={label} placeholder={label} maxLength={maxLength} autocomplete="off" required />
      <button type="submit">{action}</button>
    </form>
  );
}

interface FlagsProps {
  readonly title: string;
  /** Each bit by its label. */
  readonly bits: Readonly<Record<string, number>>;
  readonly value: number;
  readonly onSet: (value: number) => void;
}

/** A button for each bit, which shows as pressed only once the server has agreed. */
export function Flags({ title, bits, value, onSet }: FlagsProps): JSX.Element {
  return (
    <div class="tabs" role="group" aria-label={title}>
      {Object.entries(bits).map(([label, bit]) => (
        <button key={label} type="button" aria-pressed={(value & bit) !== 0} onClick={() => onSet(value ^ bit)}>
          {label}
        </button>
      ))}
    </div>
  );
}
