import type { Place } from './problems.ts';
import type { TableName } from './table-files.ts';

/** Where each piece of content was read, so that checks made after loading can name a file and line. */
export interface Origins {
  /** Takes a template, an NPC, a shop entry, a spawn point or an `itemdroptable` row. */
  placeOf(value: object): Place;
  /** The table's last file, or the path that it would have in the first folder. */
  placeOfTable(table: TableName): Place;
  /** Whether an error kept one of the table's files from being read. If so, missing rows should not be reported. */
  isUnread(table: TableName): boolean;
}
