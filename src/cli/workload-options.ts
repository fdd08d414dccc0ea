// The options that say what a benchmark runs.
import { type Command, InvalidArgumentError } from 'commander';
import {
  defaultMonsters,
  isScenarioFile,
  SCENARIO_NAMES,
  TICK_WARM_UP_SECONDS,
  type Workload,
} from '../../bench/scenarios.ts';
import { behavioursOption, contentOption, seedOption, setOption, wholeNumber } from './options.ts';

export interface WorkloadFlags extends Omit<Workload, 'monsters' | 'players'> {
  /** In rising order. More than one is a sweep. */
  readonly players: readonly number[];
  readonly monsters?: number;
  readonly warmUp: number;
  readonly content?: string[];
  readonly behaviours?: string[];
  readonly set?: string[];
}

function scenario(text: string): string {
  if (isScenarioFile(text) || SCENARIO_NAMES.some((name) => name === text)) return text;
  throw new InvalidArgumentError(`It must be ${SCENARIO_NAMES.join(', ')}, or a .ts or .js file.`);
}

const populations =
  (max: number) =>
  (text: string): number[] =>
    [...new Set(text.split(',').map(wholeNumber(1, max)))].sort((a, b) => a - b);

export function withWorkload(command: Command, maxPlayers: number): Command {
  const players = command.createOption(
    '--players <n>',
    'how many players; tick and swarm sweep a list, as 1000,2000,4000',
  );
  return command
    .option('--scenario <name|file>', `${SCENARIO_NAMES.join(', ')}, or your own .ts or .js file`, scenario, 'field')
    .addOption(players.argParser(populations(maxPlayers)).default([1_000], '1000'))
    .option(
      '--monsters <n>',
      'how many monsters (default: 10 a player in field, 50 in crowd, none in walk, 300 in launch)',
      wholeNumber(0, 1_000_000),
    )
    .addOption(contentOption('generated tables').conflicts('monsters'))
    .addOption(behavioursOption('none'))
    .addOption(seedOption())
    .addOption(setOption());
}

export function withTickWorkload(command: Command): Command {
  return withWorkload(command, 100_000)
    .option('--ticks <n>', 'how many ticks to measure', wholeNumber(1, 100_000), 600)
    .option('--warm-up <seconds>', 'how much game time to play first', wholeNumber(0, 3_600), TICK_WARM_UP_SECONDS);
}

export function workloadOf(flags: WorkloadFlags, players: number): Workload {
  const { scenario, monsters = defaultMonsters(scenario, players), seed } = flags;
  return { scenario, players, monsters, seed };
}
