import type { ComponentChildren, VNode } from 'preact';
import './table.css';

interface Props {
  /** Classes for its own columns' styles. */
  readonly kind?: string;
  readonly label: string;
  readonly columns: readonly string[];
  readonly children: ComponentChildren;
}

/** On a phone it has no head, and each row is a small grid. */
export function Table({ kind = '', label, columns, children }: Props): VNode {
  return (
    <table class={`table panel ${kind}`} aria-label={label}>
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={column} scope="col">
              {column}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}
