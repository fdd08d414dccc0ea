import type { ComponentChildren, JSX } from 'preact';

interface Props {
  readonly name: string;
  readonly detail?: string;
  /** Absent where it is not known. */
  readonly isOnline?: boolean;
  readonly children?: ComponentChildren;
}

/** A row of a list of people, which unfolds to show what can be done with that one. */
export function Person({ name, detail, isOnline, children }: Props): JSX.Element {
  return (
    <details class="person" name="person" aria-label={name}>
      <summary>
        {isOnline !== undefined && (
          <i class={isOnline ? 'online' : ''} role="img" aria-label={isOnline ? 'Online' : 'Offline'} />
        )}
        <b>{name}</b>
        <small>{detail}</small>
      </summary>
      <div class="acts">{children}</div>
    </details>
  );
}

interface Listed {
  readonly name: string;
  readonly isOnline: boolean;
}

export const onlineFirst = (a: Listed, b: Listed): number =>
  Number(b.isOnline) - Number(a.isOnline) || a.name.localeCompare(b.name);
