import type { Command } from 'commander';
import { MAX_ZONES } from '../../settings/areas.ts';
import { newStoreOption } from '../new-store.ts';
import {
  behavioursOption,
  configOption,
  contentOption,
  dataOption,
  jsonOption,
  natsOption,
  setOption,
  wholeNumber,
} from '../options.ts';
import type { StatusOptions } from './status.ts';
import type { UpOptions } from './up.ts';

export function addClusterCommands(program: Command): void {
  const cluster = program.command('cluster').description('run one shard as many processes, over NATS');
  cluster
    .command('up')
    .description('run a whole cluster on this machine until SIGINT or SIGTERM, and restart any process that dies')
    .addOption(configOption())
    .addOption(dataOption())
    .addOption(newStoreOption())
    .addOption(contentOption())
    .addOption(behavioursOption('behaviours/ in each content folder'))
    .option('--zones <n>', 'split the map into that many (default: cluster.zones, or 2)', wholeNumber(1, MAX_ZONES))
    .option('--spares <n>', 'zone processes beyond those', wholeNumber(0, 64), 1)
    .option('--gateways <n>', "each one's ports are 100 above the last one's", wholeNumber(1, 64), 1)
    .option('--nats <url>', 'NATS servers to use (default: nats.url if set, or a nats-server of its own)')
    .addOption(setOption())
    .action(async (options: UpOptions) => (await import('./up.ts')).up(options));
  cluster
    .command('status')
    .description('show which process owns what; the exit status is 1 if a part is missing')
    .addOption(natsOption())
    .option('--data <dir>', 'the data folder of a cluster up, to find its NATS', './data')
    .addOption(configOption())
    .addOption(setOption())
    .addOption(jsonOption())
    .action(async (options: StatusOptions) => (await import('./status.ts')).status(options));
}
