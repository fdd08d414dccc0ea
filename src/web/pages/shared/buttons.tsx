import type { ComponentProps, JSX } from 'preact';

type ButtonProps = ComponentProps<'button'> & {
  readonly label: string;
  /** Whom or what it acts on, for the accessible name where a list has the same button in every row. */
  readonly subject?: string;
};

/** A text button that submits no form. */
export function Button({ label, subject, ...attributes }: ButtonProps): JSX.Element {
  return (
    <button type="button" aria-label={subject && `${label}: ${subject}`} {...attributes}>
      {label}
    </button>
  );
}

interface TabsProps<Name> {
  /** The group's accessible name. */
  readonly label?: string;
  readonly names: readonly Name[];
  readonly chosen: Name | undefined;
  /** Without it, the buttons are disabled. */
  readonly onChoose?: (name: Name) => void;
}

/** A row of buttons, of which one is pressed. */
export function Tabs<Name extends string>({ label, names, chosen, onChoose }: TabsProps<Name>): JSX.Element {
  return (
    <div class="tabs" role={label ? 'group' : undefined} aria-label={label}>
      {names.map((name) => (
        <Button
          key={name}
          label={name}
          aria-pressed={name === chosen}
          disabled={!onChoose}
          onClick={() => onChoose?.(name)}
        />
      ))}
    </div>
  );
}
