import { runColyseus } from './colyseus/run.ts';
import { type Run, standingsOf, warningsOf } from './figures.ts';
import { type Options, readOptions, USAGE } from './options.ts';
import { runAushard } from './run-aushard.ts';
import { formatTable } from './table.ts';
import { TICK_MS } from './workload.ts';

/** Contenders alternate, so that a slow spell of the machine falls on all of them. */
async function runInTurn({ workload, rounds, contenders }: Options): Promise<Run[]> {
  const runs: Run[] = [];
  for (let round = 1; round <= rounds; round++) {
    for (const contender of contenders) {
      console.error(`Round ${round} of ${rounds}: ${contender}`);
      runs.push(contender === 'aushard' ? runAushard(workload) : await runColyseus(contender, workload));
    }
  }
  return runs;
}

function report({ workload, rounds, json }: Options, runs: readonly Run[]): string {
  const standings = standingsOf(runs);
  const warnings = runs.flatMap(warningsOf);
  if (json) return JSON.stringify({ ...workload, rounds, node: process.versions.node, standings, warnings }, null, 2);

  const { players, seconds, flushTicks } = workload;
  const length = rounds === 1 ? `${seconds} s` : `the median of ${rounds} rounds of ${seconds} s`;
  return [
    `walk: ${players} players, flushed every ${flushTicks * TICK_MS} ms, ${length}, Node ${process.versions.node}`,
    '',
    formatTable(standings),
    '',
    'Ratios are to aushard: above 1 it does better, and below 1 worse.',
    ...warnings.map((warning) => `Warning: ${warning}`),
  ].join('\n');
}

try {
  const options = readOptions();
  console.log(options.help ? USAGE : report(options, await runInTurn(options)));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
