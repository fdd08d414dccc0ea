import { setTimeout as delay } from 'node:timers/promises';
import type { Logger } from 'pino';
import { zoneKey } from '../../cluster/cards.ts';
import { connectForGood } from '../../cluster/connect.ts';
import { readAllCards } from '../../cluster/leases.ts';
import { planZones } from '../../cluster/zone-plan.ts';
import { UsageError, UserError } from '../../messages/errors.ts';
import { claimDataFolder } from '../../realm/store/claim.ts';
import { prepareStore } from '../../realm/store/prepare.ts';
import { readAreas } from '../../settings/areas.ts';
import { PORT_SETTINGS, portsToOpen } from '../../settings/ports.ts';
import { resolveSettings } from '../../settings/resolve.ts';
import type { Settings } from '../../settings/schema.ts';
import {
  behaviourFoldersOf,
  contentFoldersOf,
  readContent,
  readGivenSettings,
  type SettingsOptions,
} from '../inputs.ts';
import { always, openLog } from '../log.ts';
import { untilNpmHasGone, untilSignal } from '../stop-causes.ts';
import { ownNatsFolder, removeOwnNats, writeOwnNatsUrl } from './own-nats.ts';
import { type Duty, type Ports, Supervised } from './supervised.ts';

const MAIN = new URL('../main.js', import.meta.url);
const NATS_KEEPER = new URL('./nats-keeper.js', import.meta.url);
const USUAL_NATS_PORT = 4_222;
const PORT_STEP = 100;
const DEFAULT_ZONES = 2;
const LOOK_MS = 100;

export interface UpOptions extends SettingsOptions {
  readonly data: string;
  readonly newStore?: boolean;
  readonly content?: readonly string[];
  readonly behaviours?: readonly string[];
  readonly zones?: number;
  readonly spares: number;
  readonly gateways: number;
}

/** In the order in which they stop, as each needs those after it to save. */
type Tiers = Record<'gateways' | 'zones' | 'realm' | 'nats', Supervised[]>;

export async function up(options: UpOptions): Promise<void> {
  const stopCause = Promise.race([untilSignal(), untilNpmHasGone()]);
  const given = readGivenSettings(options);
  const settings = resolveSettings({ ...given, 'cluster.zones': chooseZones(options, given) });
  checkSettings(given);
  const log = await openLog(settings);
  // Before its NATS is disturbed, in case another cluster runs on it.
  await (await claimDataFolder(options.data))();
  await prepareStore(options, settings);

  const tiers: Tiers = { gateways: [], zones: [], realm: [], nats: [] };
  const stopping = new AbortController();
  const failures: (string | undefined)[] = [];
  try {
    const running = launch({ ...options, nats: given['nats.url'] }, settings, tiers, { log, signal: stopping.signal });
    running.catch(() => {});
    log.info({ cause: await Promise.race([stopCause, running]) }, 'stopping');
  } finally {
    stopping.abort();
    for (const tier of Object.values(tiers)) failures.push(...(await Promise.all(tier.map((one) => one.stop()))));
    if (tiers.nats.length > 0) removeOwnNats(options.data);
  }
  const failure = failures.find((cause) => cause !== undefined);
  if (failure) throw new UserError(failure);
  log.info('stopped; everyone is saved');
  // It may still be waiting for a NATS that never came.
  process.exit(0);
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
  if (given['net.gateways']) throw new UsageError('a cluster has no gateway threads; use --gateways for net.gateways');
  const secured = Object.entries(given).find(([key, value]) => /^nats\.(?!url)/.test(key) && value);
  if (secured && !given['nats.url'])
    throw new UsageError(`${secured[0]} is for a NATS server of yours; name that with --nats`);
}

/** Resolves only if the realm stops by itself, as it does when a restart's countdown ends. */
async function launch(
  options: UpOptions,
  settings: Settings,
  tiers: Tiers,
  { log, signal }: { log: Logger; signal: AbortSignal },
): Promise<string> {
  const nats = options.nats ?? (await launchNats(options.data, tiers, log));
  signal.throwIfAborted();
  const zones = settings['cluster.zones'];
  const flags = (flag: string, values: readonly string[] = []): string[] => values.map((value) => `${flag}=${value}`);
  const common = [
    ...flags('--config', options.config === undefined ? [] : [options.config]),
    ...flags('--content', options.content),
    ...flags('--behaviours', options.behaviours),
    ...flags('--set', [...(options.set ?? []), `cluster.zones=${zones.join()}`]),
    `--nats=${nats}`,
  ];
  const start = (name: string, own: Duty['args']): Supervised =>
    new Supervised(
      { name, script: MAIN, mayRetire: name === 'realm', args: (ports) => ['start', ...common, ...own(ports)] },
      log,
    );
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
  await untilAllServe({ ...settings, 'nats.url': nats }, log, signal);
  always(log).info({ ports: ready[0], gateways: ready.slice(0, options.gateways), zones, nats }, 'ready');
  await tiers.realm[0].retired;
  return 'the realm has stopped';
}

async function launchNats(data: string, tiers: Tiers, log: Logger): Promise<string> {
  removeOwnNats(data);
  const args = (ports?: Ports): string[] =>
    [ownNatsFolder(data), ...(ports ? [ports.nats] : [USUAL_NATS_PORT, 0])].map(String);
  tiers.nats.push(new Supervised({ name: 'nats-server', script: NATS_KEEPER, args }, log));
  const url = `nats://127.0.0.1:${(await tiers.nats[0].ready).nats}`;
  writeOwnNatsUrl(data, url);
  return url;
}

async function untilAllServe(settings: Settings, log: Logger, signal: AbortSignal): Promise<void> {
  const nats = await connectForGood(settings, log);
  try {
    for (;;) {
      const cards = await readAllCards(nats, settings).catch(() => undefined);
      if (readAreas(settings['cluster.zones']).every(({ name }) => cards?.get(zoneKey(name))?.isServing)) return;
      await delay(LOOK_MS, undefined, { signal });
    }
  } finally {
    await nats.close();
  }
}
