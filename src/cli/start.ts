import type { Command } from 'commander';
import { destination, type Logger, pino } from 'pino';
import type { Settings } from '../settings/schema.ts';
import { countCreatures } from '../tables/content.ts';
import { behaviourFoldersOf, contentFoldersOf, readContent, readSettings, type SettingsOptions } from './inputs.ts';
import { behavioursOption, configOption, contentOption, dataOption, setOption } from './options.ts';
import { untilNpmHasGone, untilSignal } from './stop-causes.ts';

interface StartOptions extends SettingsOptions {
  readonly data: string;
  readonly content?: readonly string[];
  readonly behaviours?: readonly string[];
}

export function addStartCommand(program: Command): void {
  program
    .command('start')
    .description('run a shard until SIGINT or SIGTERM')
    .addOption(configOption())
    .addOption(dataOption())
    .addOption(contentOption())
    .addOption(behavioursOption('behaviours/ in each content folder'))
    .addOption(setOption())
    .action(start);
}

async function start(options: StartOptions): Promise<void> {
  const stopCauses = [untilSignal(), untilNpmHasGone()];
  const settings = readSettings(options);
  const log = await openLog(settings);
  const contentFolders = contentFoldersOf(options, settings);
  const behaviourFolders = behaviourFoldersOf(options, contentFolders);
  const { content, warnings } = readContent(contentFolders);
  for (const { file, line, message } of warnings) log.warn({ file, line, problem: message }, 'table warning');
  if (['0.0.0.0', '::'].includes(settings['net.public_host'])) {
    log.warn('set net.public_host to an address that clients can reach; they are being sent to net.host');
  }

  const { startShard } = await import('../shard/shard.ts');
  const { containStrayScriptErrors } = await import('./stray-errors.ts');
  const shard = await startShard({ settings, content, behaviourFolders, dataFolder: options.data, log });
  containStrayScriptErrors(log);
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
