// The reports that `--html` writes.
export { comparisonPage } from './comparison-page.ts';
export { runPage } from './run-page.ts';
export { sweepPage } from './sweep-page.ts';
