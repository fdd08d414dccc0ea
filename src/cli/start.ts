import { type Command, Option } from 'commander';
import { UsageError } from '../base/errors.ts';
import { openAdminPort } from '../deploy/admin-port.ts';
import { startProfile } from '../deploy/profile.ts';
import { countPlaced } from '../engine/spawn-counts.ts';
import { ROLES, type Role } from '../links/nats/member-records.ts';
import { readAreas } from '../settings/areas.ts';
import type { Settings } from '../settings/schema.ts';
import {
  debuggerPortOf,
  type InspectOptions,
  inspectBrkOption,
  inspectOption,
  listenForDebugger,
  pauseForBreakpoints,
} from './debugger.ts';
import { behaviourFoldersOf, contentFoldersOf, readContent, readSettings, type SettingsOptions } from './inputs.ts';
import { always, logLinks, openLog } from './log.ts';
import { newStoreOption } from './new-store.ts';
import {
  behavioursOption,
  configOption,
  contentOption,
  dataOption,
  natsOption,
  repeated,
  setOption,
  wholeNumber,
} from './options.ts';
import { checkOutputs, profileOption } from './run-output.ts';
import { untilNpmHasGone, untilParentSays, untilSignal } from './stop-causes.ts';
import { tableSourceOf } from './table-source.ts';

interface StartOptions extends SettingsOptions, InspectOptions {
  readonly data: string;
  readonly newStore?: boolean;
  readonly role?: Role;
  readonly zone?: readonly string[];
  readonly bots?: number;
  readonly record?: string;
  readonly profile?: string;
  readonly content?: readonly string[];
  readonly behaviours?: readonly string[];
}

export function addStartCommand(program: Command): void {
  program
    .command('start')
    .description('run a shard until SIGINT or SIGTERM')
    .addOption(configOption())
    .addOption(dataOption())
    .addOption(newStoreOption())
    .addOption(contentOption())
    .addOption(behavioursOption('behaviours/ in each content folder'))
    .addOption(new Option('--role <role>', 'be one process of a cluster').choices(ROLES))
    .addOption(natsOption())
    .option('--zone <name>', 'with --role zone: take no other; repeatable (default: any that is free)', repeated)
    .option('--bots <n>', 'fill the world with that many bots that hunt', wholeNumber(0, 100_000))
    .option('--record <file>', 'keep all that enters the world, for aushard replay')
    .addOption(profileOption('until the shard stops, or for ten minutes'))
    .addOption(inspectOption('listen for'))
    .addOption(inspectBrkOption())
    .addOption(setOption())
    .action((options: StartOptions) =>
      start(options).catch(async (error: unknown) => {
        const { blameStore } = await import('../roles/realm/store/census.ts');
        throw hasStore(options) ? await blameStore(options.data, error) : error;
      }),
    );
}

const hasStore = ({ role = 'realm' }: StartOptions): boolean => role === 'realm';

async function start(options: StartOptions): Promise<void> {
  const wait = options.inspectBrk !== undefined;
  // Before signals are handled, so that Ctrl+C ends the wait.
  if (!options.role) await listenForDebugger(debuggerPortOf(options), { wait });
  const stopCauses = [untilSignal(), untilNpmHasGone(), untilParentSays()];
  const settings = readSettings(options);
  checkRole(options, settings);
  if ((options.bots ?? 0) >= settings['limits.players']) {
    throw new UsageError(`${options.bots} bots would leave no room for players; raise limits.players above that`);
  }
  checkOutputs(options, options.record === undefined ? [] : [options.record]);
  const log = await openLog(settings);
  const contentFolders = contentFoldersOf(options, settings);
  const behaviourFolders = behaviourFoldersOf(options, contentFolders);
  const { content, warnings } = readContent(contentFolders, settings);
  for (const { file, line, message } of warnings) log.warn({ file, line, problem: message }, 'table warning');
  const { siteOf, WILDCARDS } = await import('../settings/resolve.ts');
  if (WILDCARDS.includes(settings['net.public_host']) && (options.role ?? 'gateway') === 'gateway') {
    log.warn('set net.public_host to an address that clients can reach; they are being sent to net.host');
  }

  const { LiveTables } = await import('../deploy/reload/live-tables.ts');
  const tables = new LiveTables(content, settings, tableSourceOf(options, contentFolders, settings));

  // Lock the data folder before creating the recorder, which would rename a running shard's recording.
  const releaseData = hasStore(options) ? await takeDataFolder(options, settings) : undefined;
  if (options.role) {
    const { runRole } = await import('./start-role.ts');
    const endProfile = await startProfile(options.profile);
    const given = { settings, content, tables, behaviourFolders, dataFolder: options.data, log, wanted: options.zone };
    await runRole(options.role, given, Promise.race(stopCauses));
    await releaseData?.();
    return endProfile();
  }

  const { startShard } = await import('../deploy/shard.ts');
  const { Recorder } = await import('../replay/recorder.ts');
  const { containStrayErrors } = await import('./stray-errors.ts');
  const journal = options.record === undefined ? undefined : new Recorder(options.record, contentFolders, log);
  const starting = startShard({ settings, content, tables, behaviourFolders, dataFolder: options.data, log, journal });
  containStrayErrors(log, async () => (await starting).roles.zone.scripts);
  const shard = await starting;
  const closeAdminPort = await openAdminPort(options.data, shard.roles.realm.commands, log);
  if (wait) pauseForBreakpoints();
  const endProfile = await startProfile(options.profile);
  log.info(
    { seed: settings['world.seed'], npcs: content.npcs.length, creatures: countPlaced({ content, settings }) },
    'world built',
  );
  logLinks(log, siteOf(settings, shard.ports.http), shard.roles.realm);
  const pids = shard.gateways.processes.map(({ pid }) => pid);
  if (pids.length > 0) log.info({ pids }, 'gateway processes are up');
  always(log).info({ ports: shard.ports }, 'ready');
  const stopBots = options.bots
    ? (await import('../../bench/hunters.ts')).startHunters(shard.roles, options.bots, log)
    : undefined;

  if (settings['restart.stops_shard']) stopCauses.push(shard.countdownEnded.then(() => 'the restart countdown ended'));
  log.info({ cause: await Promise.race(stopCauses) }, 'stopping');
  await closeAdminPort();
  await stopBots?.();
  await shard.stop().finally(() => journal?.finish(shard.roles.zone.world));
  await releaseData?.();
  log.info('stopped; everyone is saved');
  await endProfile();
}

/** Locks the data folder and prepares its store. Returns the function that releases the lock. */
async function takeDataFolder(options: StartOptions, settings: Settings): Promise<() => Promise<void>> {
  const { claimDataFolder } = await import('../roles/realm/store/claim.ts');
  const { prepareStore } = await import('../roles/realm/store/prepare.ts');
  const release = await claimDataFolder(options.data);
  await prepareStore(options, settings);
  return release;
}

/** Rejects flags that the role cannot honour, so that none is silently ignored. */
function checkRole({ role, zone, ...options }: StartOptions, settings: Settings): void {
  if (role === undefined && options.nats !== undefined)
    throw new UsageError('--nats is for one process of a cluster; add --role');
  if (role !== 'zone' && zone !== undefined) throw new UsageError('--zone needs --role zone');
  if (role === undefined) return;
  if (role !== 'realm' && options.newStore) throw new UsageError('--new-store is for the realm, which has the store');
  const refused = (['bots', 'record'] as const).find((flag) => options[flag] !== undefined);
  if (refused) throw new UsageError(`--${refused} works only in a shard of one process; leave out --role`);
  if (debuggerPortOf(options) !== undefined)
    throw new UsageError(
      'a breakpoint would cost this process its lease; debug without --role, in a shard of one process',
    );
  if (role === 'gateway' && settings['net.gateways'])
    throw new UsageError('net.gateways is for a shard of one process; leave it out, and start more gateways');
  const names = readAreas(settings['cluster.zones']).map(({ name }) => name);
  const unknown = zone?.find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new UsageError(`cluster.zones has no zone ${unknown}; give --zone one of ${names.join(', ')}`);
}
