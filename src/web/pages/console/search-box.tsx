import type { VNode } from 'preact';

interface Props {
  readonly label: string;
  readonly hint: string;
  readonly initial?: string;
  readonly onSearch: (search: string) => void;
}

export function SearchBox({ label, hint, initial, onSearch }: Props): VNode {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={hint}
      defaultValue={initial}
      maxLength={48}
      autocapitalize="none"
      onInput={({ currentTarget }) => onSearch(currentTarget.value.trim())}
    />
  );
}
