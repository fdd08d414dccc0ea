import { randomBytes } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import type { Logger } from 'pino';
import { UsageError, UserError } from '../../base/errors.ts';
import { planZones } from '../../deploy/cluster/zone-plan.ts';
import { connectWithRetry } from '../../links/nats/connect.ts';
import { readAllRecords } from '../../links/nats/leases.ts';
import { type MemberRecord, zoneKey } from '../../links/nats/member-records.ts';
import { claimDataFolder } from '../../roles/realm/store/claim.ts';
import { prepareStore } from '../../roles/realm/store/prepare.ts';
import { readAreas } from '../../settings/areas.ts';
import { variableOf } from '../../settings/load.ts';
import { PORT_SETTINGS, portsToOpen } from '../../settings/ports.ts';
import { resolveSettings } from '../../settings/resolve.ts';
import { SETTINGS, type SettingKey, type Settings } from '../../settings/schema.ts';
import {
  behaviourFoldersOf,
  type ContentOptions,
  contentFoldersOf,
  readContent,
  readGivenSettings,
} from '../inputs.ts';
import { always, openLog } from '../log.ts';
import { untilNpmHasGone, untilSignal } from '../stop-causes.ts';
import { natsFolderOf, removeNatsFolder, writeConnection, writeServerConfig } from './nats-folder.ts';
import { type Ports, type ProcessSpec, Supervised } from './supervised.ts';

const MAIN = new URL('../main.js', import.meta.url);
const NATS_KEEPER = new URL('./nats-keeper.js', import.meta.url);
const DEFAULT_NATS_PORT = 4_222;
const PORT_STEP = 100;
const DEFAULT_ZONES = 2;
const POLL_MS = 100;
const SECRET_KEYS = (Object.keys(SETTINGS) as SettingKey[]).filter((key) => SETTINGS[key].isSecret);

export interface UpOptions extends ContentOptions {
  readonly data: string;
  readonly newStore?: boolean;
  readonly behaviours?: readonly string[];
  readonly zones?: number;
  readonly spares: number;
  readonly gateways: number;
}

/** In stop order, because each tier needs the later ones in order to save. */
type Tiers = Record<'gateways' | 'zones' | 'realm' | 'nats', Supervised[]>;

export async function up(options: UpOptions): Promise<void> {
  const stopCause = Promise.race([untilSignal(), untilNpmHasGone()]);
  const given = readGivenSettings(options);
  const settings = resolveSettings({ ...given, 'cluster.zones': chooseZones(options, given) });
  checkSettings(given);
  const log = await openLog(settings);
  // Check that no other cluster is using the data folder before removing its NATS folder.
  await (await claimDataFolder(options.data))();
  await prepareStore(options, settings);
  removeNatsFolder(options.data);

  const tiers: Tiers = { gateways: [], zones: [], realm: [], nats: [] };
  const stopping = new AbortController();
  const failures: (string | undefined)[] = [];
  try {
    const running = launch({ ...options, nats: given['nats.url'] }, settings, tiers, { log, signal: stopping.signal });
    running.catch(() => {});
    log.info({ cause: await Promise.race([stopCause, running]) }, 'stopping');
  } finally {
    stopping.abort();
    for (const one of Object.values(tiers).flat()) one.resume();
    // After a restart countdown the realm may stop the zones first, and they must not be restarted.
    for (const one of tiers.zones) one.retire();
    for (const tier of Object.values(tiers)) failures.push(...(await Promise.all(tier.map((one) => one.stop()))));
    removeNatsFolder(options.data);
  }
  const failure = failures.find((cause) => cause !== undefined);
  if (failure) throw new UserError(failure);
  log.info('stopped; everyone is saved');
}

function chooseZones(options: UpOptions, given: Partial<Settings>): readonly string[] {
  const settings = resolveSettings(given);
  const contentFolders = contentFoldersOf(options, settings);
  behaviourFoldersOf(options, contentFolders);
  const { content } = readContent(contentFolders, settings);
  if (!given['cluster.zones'])
    return planZones(content, settings, options.zones ?? DEFAULT_ZONES).map(({ setting }) => setting);
  if (options.zones !== undefined) throw new UsageError('cluster.zones names the zones already; leave out --zones');
  return settings['cluster.zones'];
}

function checkSettings(given: Partial<Settings>): void {
  if (given['net.gateways']) throw new UsageError('net.gateways is not for a cluster; use --gateways');
  const secured = Object.entries(given).find(([key, value]) => /^nats\.(?!url|token)/.test(key) && value);
  if (secured && !given['nats.url'])
    throw new UsageError(`${secured[0]} is for a NATS server of yours; name that with --nats`);
}

/** Resolves only if the realm asks for a stop, as it does when a restart's countdown ends. */
async function launch(
  options: UpOptions,
  chosen: Settings,
  tiers: Tiers,
  { log, signal }: { log: Logger; signal: AbortSignal },
): Promise<string> {
  const settings = options.nats === undefined ? await launchNats(options.data, chosen, tiers, log) : chosen;
  signal.throwIfAborted();
  writeConnection(options.data, settings);
  const environment = Object.fromEntries(SECRET_KEYS.map((key) => [variableOf(key), String(settings[key])]));
  const overrides = (options.set ?? []).filter((pair) => !SECRET_KEYS.some((key) => key === pair.split('=')[0].trim()));
  const zones = settings['cluster.zones'];
  const flags = (flag: string, values: readonly string[] = []): string[] => values.map((value) => `${flag}=${value}`);
  const common = [
    ...flags('--config', options.config === undefined ? [] : [options.config]),
    ...flags('--content', options.content),
    ...flags('--behaviours', options.behaviours),
    ...flags('--set', [...overrides, `cluster.zones=${zones.join()}`]),
  ];
  const start = (name: string, own: ProcessSpec['args']): Supervised =>
    new Supervised({ name, script: MAIN, environment, args: (ports) => ['start', ...common, ...own(ports)] }, log);
  const gatewayArgs = (index: number, ports?: Ports): string[] =>
    portsToOpen(settings).map(
      ([name, first]) => `--set=${PORT_SETTINGS[name]}=${ports?.[name] ?? (first && first + PORT_STEP * index)}`,
    );

  tiers.realm.push(start('realm', () => ['--role=realm', `--data=${options.data}`]));
  for (let index = 0; index < zones.length + options.spares; index++)
    tiers.zones.push(start(`zone process ${index + 1}`, () => ['--role=zone']));
  for (let index = 0; index < options.gateways; index++)
    tiers.gateways.push(start(`gateway ${index + 1}`, (ports) => ['--role=gateway', ...gatewayArgs(index, ports)]));

  const ready = await Promise.all([...tiers.gateways, ...tiers.zones, ...tiers.realm].map((one) => one.ready));
  const records = await untilAllServe(settings, log, signal);
  const probes = records.map(({ probes: url, role, zone }) => ({ role, zone, url }));
  const gateways = ready.slice(0, options.gateways);
  always(log).info({ ports: ready[0], gateways, zones, nats: settings['nats.url'], probes }, 'ready');
  return tiers.realm[0].stopRequested;
}

/** Returns the settings with its URL and token. The token keeps other local users from reading passwords. */
async function launchNats(data: string, settings: Settings, tiers: Tiers, log: Logger): Promise<Settings> {
  const token = settings['nats.token'] || randomBytes(32).toString('hex');
  const configFile = writeServerConfig(data, token);
  const args = (ports?: Ports): string[] =>
    [natsFolderOf(data), configFile, ...(ports ? [ports.nats] : [DEFAULT_NATS_PORT, 0])].map(String);
  tiers.nats.push(new Supervised({ name: 'nats-server', script: NATS_KEEPER, args }, log));
  return { ...settings, 'nats.url': `nats://127.0.0.1:${(await tiers.nats[0].ready).nats}`, 'nats.token': token };
}

async function untilAllServe(settings: Settings, log: Logger, signal: AbortSignal): Promise<MemberRecord[]> {
  const nats = await connectWithRetry(settings, log);
  try {
    for (;;) {
      const records = await readAllRecords(nats, settings).catch(() => undefined);
      if (records && readAreas(settings['cluster.zones']).every(({ name }) => records.get(zoneKey(name))?.isServing))
        return [...records.values()];
      await delay(POLL_MS, undefined, { signal });
    }
  } finally {
    await nats.close();
  }
}
