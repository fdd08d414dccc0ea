import { figure } from '../report-text.ts';
import type { Comparison, Side } from './comparison.ts';
import { conclusionOf, HEADINGS, notesOf, rowsOf } from './table.ts';

export function comparisonLines(comparison: Comparison): string[] {
  const rows = [HEADINGS, ...rowsOf(comparison).map(({ cells }) => cells)];
  const widths = HEADINGS.map((_, column) => Math.max(...rows.map((cells) => cells[column].length)));
  const isText = (column: number): boolean => column === 0 || column === HEADINGS.length - 1;
  const align = (cell: string, column: number): string =>
    isText(column) ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  const describe = ({ label, workload }: Side): string => (workload ? `${label}: ${workload}` : label);
  return [
    figure('before', describe(comparison.before)),
    figure('after', describe(comparison.after)),
    '',
    ...rows.map((cells) => cells.map(align).join('  ').trimEnd()),
    '',
    ...notesOf(comparison).map(([label, text]) => figure(label, text)),
    figure('verdict', conclusionOf(comparison)),
  ];
}
