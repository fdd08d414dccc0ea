import type { Command } from 'commander';
import { destination, type Logger, pino } from 'pino';
import type { Settings } from '../settings/schema.ts';
import { countCreatures } from '../tables/content.ts';
import { readContent, readSettings, type SettingsOptions } from './inputs.ts';
import { configOption, contentOption, dataOption, setOption } from './options.ts';
import { untilNpmHasGone, untilSignal } from './stop-causes.ts';

interface StartOptions extends SettingsOptions {
  readonly data: string;
  readonly content?: readonly string[];
}

export function addStartCommand(program: Command): void {
  program
    .command('start')
    .description('run a shard until SIGINT or SIGTERM')
    .addOption(configOption())
    .addOption(dataOption())
    .addOption(contentOption())
    .addOption(setOption())
    .action(start);
}

async function start(options: StartOptions): Promise<void> {
  const stopCauses = [untilSignal(), untilNpmHasGone()];
  const settings = readSettings(options);
  const log = await openLog(settings);
  const { content, warnings } = readContent(options.content);
  for (const { file, line, message } of warnings) log.warn({ file, line, problem: message }, 'table warning');
  if (['0.0.0.0', '::'].includes(settings['net.public_host'])) {
    log.warn('set net.public_host to an address that clients can reach; they are being sent to net.host');
  }

  const { startShard } = await import('../shard/shard.ts');
  const shard = await startShard({ settings, content, dataFolder: options.data, log });
  log.info(
    { seed: settings['world.seed'], npcs: content.npcs.length, creatures: countCreatures(content) },
    'world built',
  );
  // At any log level, because scripts wait for this line.
  log.child({}, { level: 'info' }).info({ ports: shard.ports }, 'ready');

  if (settings['restart.stops_shard']) stopCauses.push(shard.countdownEnded.then(() => 'the restart countdown ended'));
  log.info({ cause: await Promise.race(stopCauses) }, 'stopping');
  await shard.stop();
  log.info('stopped; everyone is saved');
}

async function openLog(settings: Settings): Promise<Logger> {
  const options = { level: settings['log.level'] };
  if (!process.stdout.isTTY) return pino(options, destination({ sync: false }));
  const { default: pretty } = await import('pino-pretty');
  return pino(options, pretty({ ignore: 'pid,hostname', singleLine: true, translateTime: 'SYS:HH:MM:ss' }));
}
