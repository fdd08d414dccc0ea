import type { Place } from './problems.ts';
import type { TableName } from './table-files.ts';

/** Where the content came from, so that a problem with what it means can name a line. */
export interface Origins {
  /** Of a template, an NPC, a shop entry, a spawn point or an own drop. */
  placeOf(value: object): Place;
  /** The table's last file, or where the first folder would have it. */
  placeOfTable(table: TableName): Place;
  /** Whether a file of it gave no rows because of an error. What the table then lacks proves nothing. */
  isUnread(table: TableName): boolean;
}
