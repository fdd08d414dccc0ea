import { availableParallelism } from 'node:os';
import { runUvu } from './uvu-process.mjs';

/** One more than the cores, because much of the time goes on waiting for real clocks. */
const LANES = Math.min(6, availableParallelism() + 1);

/** Runs a few at a time, prints each one's output as it ends and then one total, and returns whether all passed. */
export async function runJobs(jobs, { print = console.log, ...options }) {
  const startedAt = performance.now();
  const [waiting, results] = [[...jobs], []];

  async function runLane() {
    while (waiting.length > 0 && !options.signal?.aborted) {
      const job = waiting.shift();
      const result = { ...job, ...(await runUvu({ ...options, files: job.files })) };
      print(`\n=== ${job.name} ===\n${result.output}`);
      results.push(result);
    }
  }

  await Promise.all(Array.from({ length: LANES }, runLane));
  print(summaryOf(results, waiting, (performance.now() - startedAt) / 1_000));
  return results.length > 0 && waiting.length === 0 && results.every(({ fault }) => !fault);
}

function summaryOf(results, unstarted, seconds) {
  const sum = (key) => results.reduce((total, result) => total + result[key], 0);
  const width = Math.max(...[...results, ...unstarted].map(({ name }) => name.length));
  const verdictOf = ({ fault, passed, skipped }) =>
    (fault ? `FAILED: ${fault}` : `${passed} passed`) + (skipped > 0 ? `, ${skipped} skipped` : '');
  return [
    '',
    ...results.map(
      (result) => `  ${result.name.padEnd(width)} ${result.seconds.toFixed(0).padStart(4)} s  ${verdictOf(result)}`,
    ),
    ...unstarted.map(({ name }) => `  ${name.padEnd(width)}         not started`),
    '',
    `  Total:     ${sum('total')}`,
    `  Passed:    ${sum('passed')}`,
    `  Skipped:   ${sum('skipped')}`,
    `  Duration:  ${seconds.toFixed(0)} s`,
  ].join('\n');
}

/** The jobs have process groups of their own, which Ctrl+C does not reach. */
export function untilInterrupted() {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => controller.abort());
  return controller.signal;
}
