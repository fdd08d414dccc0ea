import { type Command, Option } from 'commander';
import { formatReport, tickFigures } from '../../bench/report-text.ts';
import { defaultMonsters, SCENARIO_NAMES } from '../../bench/scenarios.ts';
import type { TickBenchOptions } from '../../bench/tick.ts';
import { parseOverrides } from '../settings/load.ts';
import { behaviourFoldersOf } from './inputs.ts';
import { behavioursOption, jsonOption, seedOption, setOption, wholeNumber } from './options.ts';
import { printResult } from './output.ts';

type Options = Omit<TickBenchOptions, 'monsters'> & {
  readonly monsters?: number;
  readonly behaviours?: string[];
  readonly set?: string[];
  readonly json?: boolean;
};

export function addBenchCommands(program: Command): void {
  program
    .command('bench')
    .description('measure the shard')
    .command('tick')
    .description('time each system of a shard that has everything but sockets')
    .addOption(new Option('--scenario <name>', 'the workload').choices(SCENARIO_NAMES).default('field'))
    .option('--players <n>', 'how many players', wholeNumber(1, 100_000), 1_000)
    .option(
      '--monsters <n>',
      'how many monsters (default: 10 a player in field, 50 in crowd)',
      wholeNumber(0, 1_000_000),
    )
    .option('--ticks <n>', 'how many ticks to measure, after 60 s of game time', wholeNumber(1, 100_000), 600)
    .addOption(behavioursOption('none'))
    .addOption(seedOption())
    .addOption(setOption())
    .addOption(jsonOption())
    .action(async ({ behaviours, json, set, ...options }: Options) => {
      const { benchTick } = await import('../../bench/tick.ts');
      const monsters = options.monsters ?? defaultMonsters(options.scenario, options.players);
      const setup = { overrides: parseOverrides(set), behaviourFolders: behaviourFoldersOf({ behaviours }, []) };
      const { report } = await benchTick({ ...options, monsters }, setup, (step) => console.error(step));
      printResult({ json }, report, formatReport(report, tickFigures(report)));
    });
}
