/** The settings that decide how tables are read. */
export interface TableSettings {
  readonly 'tables.encoding': string;
  readonly 'limits.table_mb': number;
}

export const DEFAULT_TABLE_SETTINGS: TableSettings = { 'tables.encoding': 'cp949', 'limits.table_mb': 32 };
