import type { Command } from 'commander';
import { destination, type Logger, pino } from 'pino';
import { countPlaced } from '../engine/spawn-counts.ts';
import { UsageError } from '../messages/errors.ts';
import type { Settings } from '../settings/schema.ts';
import { startProfile } from '../shard/profile.ts';
import { behaviourFoldersOf, contentFoldersOf, readContent, readSettings, type SettingsOptions } from './inputs.ts';
import { behavioursOption, configOption, contentOption, dataOption, setOption, wholeNumber } from './options.ts';
import { checkOutputs, profileOption } from './run-output.ts';
import { untilNpmHasGone, untilSignal } from './stop-causes.ts';

interface StartOptions extends SettingsOptions {
  readonly data: string;
  readonly bots?: number;
  readonly record?: string;
  readonly profile?: string;
  readonly content?: readonly string[];
  readonly behaviours?: readonly string[];
}

const WILDCARDS = ['0.0.0.0', '::'];
/** While its disk is full or its reader stuck. Later lines are dropped. */
const MOST_UNWRITTEN_LOG_BYTES = 16 * 2 ** 20;

export function addStartCommand(program: Command): void {
  program
    .command('start')
    .description('run a shard until SIGINT or SIGTERM')
    .addOption(configOption())
    .addOption(dataOption())
    .addOption(contentOption())
    .addOption(behavioursOption('behaviours/ in each content folder'))
    .option('--bots <n>', 'fill the world with that many bots that hunt', wholeNumber(0, 100_000))
    .option('--record <file>', 'keep all that enters the world, for aushard replay')
    .addOption(profileOption('until the shard stops, or for ten minutes'))
    .addOption(setOption())
    .action(start);
}

async function start(options: StartOptions): Promise<void> {
  const stopCauses = [untilSignal(), untilNpmHasGone()];
  const settings = readSettings(options);
  if ((options.bots ?? 0) >= settings['limits.players']) {
    throw new UsageError(`${options.bots} bots would leave no room for players; raise limits.players above that`);
  }
  checkOutputs(options, options.record === undefined ? [] : [options.record]);
  const log = await openLog(settings);
  const contentFolders = contentFoldersOf(options, settings);
  const behaviourFolders = behaviourFoldersOf(options, contentFolders);
  const { content, warnings } = readContent(contentFolders);
  for (const { file, line, message } of warnings) log.warn({ file, line, problem: message }, 'table warning');
  if (WILDCARDS.includes(settings['net.public_host'])) {
    log.warn('set net.public_host to an address that clients can reach; they are being sent to net.host');
  }

  const { startShard } = await import('../shard/shard.ts');
  const { Recorder } = await import('../shard/recording/recorder.ts');
  const { containStrayErrors } = await import('./stray-errors.ts');
  const { claimDataFolder } = await import('../realm/store/claim.ts');
  // Before the recorder, which would move a running shard's file aside.
  const releaseData = await claimDataFolder(options.data);
  const journal = options.record === undefined ? undefined : new Recorder(options.record, contentFolders, log);
  const shard = await startShard({ settings, content, behaviourFolders, dataFolder: options.data, log, journal });
  const endProfile = await startProfile(options.profile);
  containStrayErrors(log, shard.roles.zone.scripts);
  log.info(
    { seed: settings['world.seed'], npcs: content.npcs.length, creatures: countPlaced({ content, settings }) },
    'world built',
  );
  // At any log level, because scripts wait for the one line, and people need the others.
  const always = log.child({}, { level: 'info' });
  const site = siteOf(settings, shard.ports.http);
  const setupKey = shard.roles.realm.web.openSetup();
  if (setupKey)
    always.info({ url: `${site}/setup/${setupKey}` }, 'open this link once, to make the GM account for the console');
  always.info({ url: `${site}/play` }, 'play in a browser');
  if (shard.gatewayPorts.length > 0) log.info({ worldPorts: shard.gatewayPorts }, 'gateway threads are listening');
  always.info({ ports: shard.ports }, 'ready');
  const stopBots = options.bots
    ? (await import('../../bench/hunters.ts')).startHunters(shard.roles, options.bots, log)
    : undefined;

  if (settings['restart.stops_shard']) stopCauses.push(shard.countdownEnded.then(() => 'the restart countdown ended'));
  log.info({ cause: await Promise.race(stopCauses) }, 'stopping');
  await stopBots?.();
  await shard.stop();
  journal?.finish(shard.roles.zone.world);
  await releaseData();
  log.info('stopped; everyone is saved');
  await endProfile();
}

function siteOf(settings: Settings, port: number): string {
  const host = settings['net.public_host'];
  if (WILDCARDS.includes(host)) return `http://localhost:${port}`;
  return `http://${host.includes(':') ? `[${host}]` : host}:${port}`;
}

async function openLog(settings: Settings): Promise<Logger> {
  const options = { level: settings['log.level'] };
  if (!process.stdout.isTTY) return pino(options, destination({ sync: false, maxLength: MOST_UNWRITTEN_LOG_BYTES }));
  const { default: pretty } = await import('pino-pretty');
  return pino(options, pretty({ ignore: 'pid,hostname', singleLine: true, translateTime: 'SYS:HH:MM:ss' }));
}
