import type { VNode } from 'preact';
import './table.css';

interface Props {
  /** Classes for its own columns' styles. */
  readonly kind?: string;
  readonly label: string;
  readonly columns: readonly string[];
  /** The rows. With none, there is no table. */
  readonly children: readonly VNode[] | undefined;
}

/** On a phone it has no head, and each row is a small grid. */
export function Table({ kind = '', label, columns, children }: Props): VNode | null {
  if (!children?.length) return null;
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
