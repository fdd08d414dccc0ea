// What a swarm's server sets up before the bots come, whether it is one process or a cluster.

import { type Logger, pino } from 'pino';
import { Plain } from '../../src/engine/events.ts';
import { createAccount } from '../../src/roles/realm/accounts.ts';
import { hashPassword } from '../../src/roles/realm/auth/passwords.ts';
import type { Store } from '../../src/roles/realm/store/store.ts';
import type { Zone } from '../../src/roles/zone/zone.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { SETTINGS, type Settings } from '../../src/settings/schema.ts';
import type { Point } from '../../src/tables/content.ts';
import { storeKnights } from '../knights.ts';
import { loadScenario } from '../load-scenario.ts';
import { randomForBots, type Scenario, settingsOf } from '../scenarios.ts';
import { KNIGHT_TID } from '../tables.ts';
import type { BenchSetup } from '../tick.ts';
import { PASSWORD, type Plan, STORM_SIZE, type SwarmOptions, stormAccountOf } from './plan.ts';

/** The least that Argon2 allows. Signing in is real, but hashing is not what is measured. */
const HASH_KIB = 8;
const MAX_WARNINGS = 5;
/** Connections allowed beyond one per player, so that sign-ins work when the world is full. */
const SPARE_CONNECTIONS = 1_000;
const ABUSERS = { players: 2, connections: 5_000 };

export interface HostRequest extends BenchSetup {
  readonly options: SwarmOptions;
  readonly dataFolder: string;
  /** The content folders, and then the one that `--reload` names. */
  readonly reload?: readonly string[];
  /** For a cluster. */
  readonly nats?: { readonly url: string; readonly pid: number };
}

export interface ServerSetup {
  readonly options: SwarmOptions;
  readonly settings: Settings;
  readonly scenario: Scenario;
}

export interface StoredCharacters {
  /** Character names: the bots', then the abusers'. */
  readonly names: readonly string[];
  /** Start positions, by character id. */
  readonly starts: ReadonlyMap<number, Point>;
}

const spareFor = ({ abuse }: SwarmOptions): typeof ABUSERS =>
  abuse.length > 0 ? ABUSERS : { players: 0, connections: SPARE_CONNECTIONS };

export async function prepareSetup({ options, content, overrides }: HostRequest): Promise<ServerSetup> {
  const spare = spareFor(options);
  const settings = resolveSettings({
    'auth.argon2_memory_kib': HASH_KIB,
    'limits.players': options.players + spare.players,
    'limits.connections': options.players + spare.connections,
    ...settingsOf(options),
    ...overrides,
    'net.host': '127.0.0.1',
    'net.public_host': '127.0.0.1',
    'net.login_port': 0,
    'net.world_port': 0,
    'net.http_port': 0,
    'world.seed': options.seed,
  });
  const { scenario } = await loadScenario(options, randomForBots(options.seed), settings, content);
  return { options, settings, scenario };
}

export async function storeCharacters(
  store: Store,
  { options, scenario, settings }: ServerSetup,
): Promise<StoredCharacters> {
  const roles = [...scenario.roles, ...Array.from({ length: spareFor(options).players }, () => scenario.roles[0])];
  const passwordHash = await hashPassword(PASSWORD, settings['auth.argon2_memory_kib']);
  const knights = await storeKnights(store, settings, { ...scenario, roles }, passwordHash);
  if (options.abuse.includes('storm')) await storeStormAccounts(store);
  return {
    names: knights.map(({ name }) => name),
    starts: new Map(knights.map(({ id }, index) => [id, roles[index].start])),
  };
}

/** These accounts use the default hash cost, so checking a password is as slow as in production. */
async function storeStormAccounts(store: Store): Promise<void> {
  const passwordHash = await hashPassword(PASSWORD, SETTINGS['auth.argon2_memory_kib'].fallback);
  const names = Array.from({ length: STORM_SIZE }, (_, index) => stormAccountOf(index));
  await Promise.all(names.map((name) => createAccount(store, name, passwordHash)));
}

export function planFor(
  setup: ServerSetup,
  { names }: StoredCharacters,
  ports: Plan['ports'],
  hasScripts: boolean,
): Plan {
  const { content, roles, square } = setup.scenario;
  const { login, http } = ports;
  return {
    loginAddress: setup.options.transport === 'ws' ? `ws://127.0.0.1:${http}/ws/login` : `127.0.0.1:${login}`,
    ports,
    spareNames: names.slice(roles.length),
    frameKey: setup.settings['aupacket.frame_key'],
    square,
    characters: roles.map((role, index) => ({ ...role, name: names[index] })),
    unitsPerSecond: (content.characters.get(KNIGHT_TID)?.runSpeed ?? 0) / 10,
    harmless: new Set([...content.characters.values()].filter(({ attackable }) => !attackable).map(({ tid }) => tid)),
    hasScripts,
  };
}

/** The scenario's players resurrect where they started, or they would all gather in one village. */
export function sendResurrectedBack(zone: Zone, starts: StoredCharacters['starts']): void {
  const { components, events } = zone.world;
  for (let index = 0; index < events.length; index++) {
    if (events.events[index] !== Plain.resurrected) continue;
    const playerId = components.Identity.id[events.subjects.items[index]];
    const to = starts.get(playerId);
    if (to) zone.submit({ kind: 'teleport', playerId, to });
  }
}

/** A log that keeps only its first few kinds of warning, for the report. */
export function warningLog(): { log: Logger; warnings: Set<string> } {
  const warnings = new Set<string>();
  function write(line: string): void {
    const { msg, reason, problem } = JSON.parse(line) as { msg: string; reason?: string; problem?: string };
    const cause = problem ?? reason?.replace(/\d+/g, 'N');
    if (msg !== 'slow tick' && warnings.size < MAX_WARNINGS)
      warnings.add(`the shard logged: ${msg}${cause ? `: ${cause}` : ''}`);
  }
  return { log: pino({ level: 'warn' }, { write }), warnings };
}

export function cpuMsSince(start?: NodeJS.CpuUsage): number {
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1_000;
}
