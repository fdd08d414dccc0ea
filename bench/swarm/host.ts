// The swarm's server process: the shard of `aushard start`, with its scenario's characters already stored.

import { pino } from 'pino';
import { Plain } from '../../src/engine/events.ts';
import { countPlaced } from '../../src/engine/spawn-counts.ts';
import type { TickFigures } from '../../src/messages/surveys.ts';
import { createAccount } from '../../src/realm/accounts.ts';
import { hashPassword } from '../../src/realm/passwords.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { SETTINGS } from '../../src/settings/schema.ts';
import { startProfile } from '../../src/shard/profile.ts';
import { type Shard, startShard } from '../../src/shard/shard.ts';
import { type Content, type Point } from '../../src/tables/content.ts';
import { checkScripts, Gauges } from '../gauges.ts';
import { storeKnights } from '../knights.ts';
import { rounded } from '../report.ts';
import { buildScenario, randomForBots } from '../scenarios.ts';
import { KNIGHT_TID } from '../tables.ts';
import type { BenchSetup } from '../tick.ts';
import { PASSWORD, type Plan, type ServerFigures, STORM_SIZE, type SwarmOptions, stormAccountOf } from './plan.ts';
import { serve } from './subprocess.ts';

/** The least that Argon2 allows. Signing in is real, but hashing is not what is measured. */
const HASH_KIB = 8;
const MOST_WARNINGS = 5;
/** For sign-ins beside a full world. */
const SPARE_CONNECTIONS = 1_000;
const ABUSERS = { players: 2, connections: 5_000 };

export interface HostRequest extends BenchSetup {
  readonly options: SwarmOptions;
  readonly content?: Content;
  readonly dataFolder: string;
}

let shard: Shard;
let profile: string | undefined;
const starts = new Map<number, Point>();
const warnings = new Set<string>();
let spell:
  | { gauges: Gauges; ticks: TickFigures[]; cpu: NodeJS.CpuUsage; bytesOut: number; end(): Promise<void> }
  | undefined;
let bytesOut = 0;

function keepWarning(line: string): void {
  const { msg, reason } = JSON.parse(line) as { msg: string; reason?: string };
  if (msg !== 'slow tick' && warnings.size < MOST_WARNINGS)
    warnings.add(`the shard logged: ${msg}${reason ? `: ${reason.replace(/\d+/g, 'N')}` : ''}`);
}

function afterTick(figures: TickFigures, { zone }: Shard['roles']): void {
  const { components, events } = zone.world;
  // The scenario's players resurrect where they started, or they would all gather in one village.
  for (let index = 0; index < events.length; index++) {
    if (events.events[index] !== Plain.resurrected) continue;
    const playerId = components.Identity.id[events.subjects.items[index]];
    const to = starts.get(playerId);
    if (to) zone.submit({ kind: 'teleport', playerId, to });
  }
  bytesOut = figures.bytesOut;
  spell?.gauges.afterTick();
  spell?.ticks.push(figures);
}

/** Their passwords cost as much to check as real ones. */
async function storeStormAccounts(): Promise<void> {
  const passwordHash = await hashPassword(PASSWORD, SETTINGS['auth.argon2_memory_kib'].fallback);
  const names = Array.from({ length: STORM_SIZE }, (_, index) => stormAccountOf(index));
  await Promise.all(names.map((name) => createAccount(shard.roles.store, name, passwordHash)));
}

const services = {
  async start({
    options,
    content: given,
    dataFolder,
    behaviourFolders,
    overrides,
    ...rest
  }: HostRequest): Promise<Plan> {
    profile = rest.profile;
    const spare = options.abuse.length > 0 ? ABUSERS : { players: 0, connections: SPARE_CONNECTIONS };
    const settings = resolveSettings({
      'auth.argon2_memory_kib': HASH_KIB,
      'limits.players': options.players + spare.players,
      'limits.connections': options.players + spare.connections,
      ...overrides,
      'net.host': '127.0.0.1',
      'net.public_host': '127.0.0.1',
      'net.login_port': 0,
      'net.world_port': 0,
      'net.http_port': 0,
      'world.seed': options.seed,
    });
    const [x, y, z] = settings['villages.human'];
    const scenario = buildScenario(
      options,
      randomForBots(options.seed),
      given && { content: given, centre: { x, y, z } },
    );
    const { content, roles, square } = scenario;
    const log = pino({ level: 'warn' }, { write: keepWarning });
    shard = await startShard({ settings, content, dataFolder, log, behaviourFolders, afterTick });
    checkScripts(shard.roles.zone);

    const passwordHash = await hashPassword(PASSWORD, settings['auth.argon2_memory_kib']);
    const everyone = [...roles, ...Array.from({ length: spare.players }, () => roles[0])];
    const knights = await storeKnights(shard.roles, { ...scenario, roles: everyone }, passwordHash);
    for (const [index, { id }] of knights.entries()) starts.set(id, everyone[index].start);
    if (options.abuse.includes('storm')) await storeStormAccounts();
    const { login, http } = shard.ports;
    return {
      loginAddress: options.transport === 'ws' ? `ws://127.0.0.1:${http}/ws/login` : `127.0.0.1:${login}`,
      ports: shard.ports,
      spareNames: knights.slice(roles.length).map(({ name }) => name),
      frameKey: settings['aupacket.frame_key'],
      square,
      cast: roles.map((role, index) => ({ ...role, name: knights[index].name })),
      unitsPerSecond: (content.characters.get(KNIGHT_TID)?.runSpeed ?? 0) / 10,
      harmless: new Set([...content.characters.values()].filter(({ attackable }) => !attackable).map(({ tid }) => tid)),
      hasScripts: shard.roles.zone.scripts.overview().scripts.length > 0,
    };
  },

  async begin(): Promise<void> {
    const end = await startProfile(profile);
    spell = { gauges: new Gauges(shard.roles.zone.world), ticks: [], cpu: process.cpuUsage(), bytesOut, end };
  },

  /** Ticks are handed over as they come, so that a long run's memory is the shard's and not the benchmark's. */
  drain(): { ticks: TickFigures[]; rssMb: number } {
    return { ticks: spell?.ticks.splice(0) ?? [], rssMb: Math.round(process.memoryUsage.rss() / 2 ** 20) };
  },

  async finish(): Promise<ServerFigures> {
    if (!spell) throw new Error('nothing is being measured');
    const { zone } = shard.roles;
    const { user, system } = process.cpuUsage(spell.cpu);
    const figures = {
      ...spell.gauges.read(bytesOut - spell.bytesOut),
      monsters: countPlaced(zone.world),
      serverCpuMsPerPlayerSecond: rounded((user + system) / 1_000 / (spell.gauges.playerSeconds || 1)),
      warnings: [...warnings],
    };
    checkScripts(zone);
    await spell.end();
    return figures;
  },
};

export type HostServices = typeof services;

serve(services);
