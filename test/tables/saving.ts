// Writes tables again, as spreadsheets and editors do.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { STARTER_CONTENT } from '../../src/tables/load.ts';

export interface Habits {
  separator?: string;
  lineEnd?: string;
  encoding?: string;
  /** UTF-16 is always saved with a byte-order mark. */
  bom?: boolean;
  quoteAll?: boolean;
  /** Every row as wide as the widest. */
  padded?: boolean;
  decimalCommas?: boolean;
  upperCaseHeader?: boolean;
  reversedColumns?: boolean;
  title?: string;
  blankRows?: boolean;
  sepLine?: boolean;
  ending?: string;
}

const SECTIONED = /^(npc|charactertemplatepublic|skilltemplate|teleportpoint|regiontemplate)\./;
const HEADERLESS = /^(npctradelist|growupfactor|regionglossary)\./;

export const STARTER_TABLES: Record<string, string> = Object.fromEntries(
  readdirSync(STARTER_CONTENT)
    .filter((name) => /\.(txt|ini)$/.test(name))
    .map((name) => [name, readFileSync(join(STARTER_CONTENT, name), 'utf8')]),
);

/** A `FACTOR_…` column stays in front of those that it marks. */
function reversedOrder(header: string[]): number[] {
  const groups: number[][] = [[]];
  for (const [column, name] of header.entries()) {
    if (name.startsWith('FACTOR_')) groups.unshift([column]);
    else groups[0].splice(groups.length > 1 ? 1 : 0, 0, column);
  }
  return groups.flat();
}

export function saveRows(given: string[][], habits: Habits): Buffer {
  const { separator = '\t', lineEnd = '\r\n' } = habits;
  const width = Math.max(...given.map((row) => row.length));
  const pad = (row) => [...row, ...Array(width - row.length).fill('')];
  let rows = given;
  if (habits.upperCaseHeader) rows = [rows[0].map((name) => name.toUpperCase()), ...rows.slice(1)];
  if (habits.reversedColumns) {
    const order = reversedOrder(pad(rows[0]));
    rows = rows.map((row) => order.map((column) => row[column] ?? ''));
  }
  if (habits.blankRows) rows = rows.flatMap((row, index) => (index % 3 === 0 ? [[''], row] : [row]));
  if (habits.title) rows = [[habits.title], ...rows];
  if (habits.padded) rows = rows.map(pad);

  const cellOf = (value: string) => {
    const cell = habits.decimalCommas && /^-?\d+\.\d+$/.test(value) ? value.replace('.', ',') : value;
    const needsQuotes = habits.quoteAll || cell.includes(separator) || /["\n]/.test(cell);
    return needsQuotes ? `"${cell.replaceAll('"', '""')}"` : cell;
  };
  const lines = rows.map((row) => row.map(cellOf).join(separator));
  const text = [...(habits.sepLine ? [`sep=${separator}`] : []), ...lines, ''].join(lineEnd);
  return iconv.encode(text, habits.encoding ?? 'utf8', {
    addBOM: habits.bom || habits.encoding?.startsWith('utf16') === true,
  });
}

/** A tab-separated table or an INI file, under its new name, with those of the habits that its shape allows. */
export function saveTable(name: string, text: string, habits: Habits): [string, Buffer] {
  const rows = text.split(/\r?\n/).map((line) => line.split('\t'));
  const withoutHeader = { ...habits, upperCaseHeader: false, reversedColumns: false };
  if (SECTIONED.test(name)) return [name, saveRows(rows, { ...withoutHeader, separator: '\t', sepLine: false })];
  return [
    name.replace(/\.\w+$/, habits.ending ?? '$&'),
    saveRows(rows, HEADERLESS.test(name) ? withoutHeader : habits),
  ];
}

export const saveTables = (tables: Record<string, string>, habits: Habits) =>
  Object.fromEntries(Object.entries(tables).map(([name, text]) => saveTable(name, text, habits)));
