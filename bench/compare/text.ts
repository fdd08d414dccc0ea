import { alignRows, figure } from '../report-text.ts';
import type { Comparison, Side } from './comparison.ts';
import { conclusionOf, HEADINGS, notesOf, overallRowsOf, systemRowsOf } from './table.ts';

export function comparisonLines(comparison: Comparison): string[] {
  const rows = [...systemRowsOf(comparison), ...overallRowsOf(comparison)].map(({ cells }) => cells);
  const describe = ({ label, workload }: Side): string => (workload ? `${label}: ${workload}` : label);
  return [
    figure('before', describe(comparison.before)),
    figure('after', describe(comparison.after)),
    '',
    ...alignRows([HEADINGS, ...rows]),
    '',
    ...notesOf(comparison).map(([label, text]) => figure(label, text)),
    figure('verdict', conclusionOf(comparison)),
  ];
}
