// The options that say what a benchmark runs.
import { type Command, Option } from 'commander';
import { defaultMonsters, SCENARIO_NAMES, type Workload } from '../../bench/scenarios.ts';
import { behavioursOption, seedOption, setOption, wholeNumber } from './options.ts';

export interface WorkloadFlags extends Omit<Workload, 'monsters'> {
  readonly monsters?: number;
  readonly behaviours?: string[];
  readonly set?: string[];
}

export function withWorkload(command: Command, maxPlayers: number): Command {
  return command
    .addOption(new Option('--scenario <name>', 'the workload').choices(SCENARIO_NAMES).default('field'))
    .option('--players <n>', 'how many players', wholeNumber(1, maxPlayers), 1_000)
    .option(
      '--monsters <n>',
      'how many monsters (default: 10 a player in field, 50 in crowd, none in walk)',
      wholeNumber(0, 1_000_000),
    )
    .addOption(behavioursOption('none'))
    .addOption(seedOption())
    .addOption(setOption());
}

export function withTickWorkload(command: Command): Command {
  return withWorkload(command, 100_000).option(
    '--ticks <n>',
    'how many ticks to measure, after 60 s of game time',
    wholeNumber(1, 100_000),
    600,
  );
}

export function workloadOf(flags: WorkloadFlags): Workload {
  const { scenario, players, monsters = defaultMonsters(scenario, players), seed } = flags;
  return { scenario, players, monsters, seed };
}
