import { setTimeout as delay } from 'node:timers/promises';
import type { Logger } from 'pino';
import { Random } from '../src/base/random.ts';
import { Channel } from '../src/client/channel.ts';
import type { CharacterSheet } from '../src/contracts/characters.ts';
import type { Principal } from '../src/contracts/realm.ts';
import type { Roles } from '../src/deploy/roles.ts';
import type { World } from '../src/engine/world.ts';
import { charManager, ManagerOp } from '../src/protocols/aupacket/codec/layouts/session.ts';
import { createAccount, findAccount } from '../src/roles/realm/accounts.ts';
import { principalOf } from '../src/roles/realm/auth/sessions.ts';
import { villageOf } from '../systems/session/villages.ts';
import { Hunter, type HunterOptions } from './hunter.ts';
import { MemoryLink } from './memory-link.ts';

const ACT_MS = 100;
const JOINING_AT_ONCE = 10;
const MAX_GROUNDS = 500;
/** This password hash marks an account as a bot's, and matches no password. */
const NO_PASSWORD = '';

/**
 * Logs bots in a few at a time over in-memory links, as ordinary stored characters. Returns a function that stops them.
 */
export function startHunters(roles: Roles, count: number, log: Logger): () => Promise<void> {
  const { world } = roles.zone;
  const random = new Random(world.settings['world.seed'] + 1);
  const hunters: Hunter[] = [];
  const botIds = new Set<number>();
  const groundsByRace = new Map<number, HunterOptions['grounds']>();
  let isStopping = false;

  async function join(number: number, models: readonly CharacterSheet[]): Promise<void> {
    const sheet = await characterOf(roles, number, models[number % models.length]);
    const ticket = sheet && (await roles.realm.issueTicket({ ...botPrincipal(number), name: sheet.name }));
    if (!sheet || !ticket?.ok) return;
    const link = new MemoryLink();
    // Bots have no network address, so per-address limits do not apply.
    link.address = `bot ${number}`;
    const channel = await Channel.open('world', {
      dial: link.dialer(roles),
      frameKey: world.settings['aupacket.frame_key'],
    });
    link.isListening = false;
    channel.send(charManager, { op: ManagerOp.enter, name: sheet.name, authKey: ticket.key });
    const grounds = groundsByRace.get(sheet.race) ?? groundsOf(world, sheet.race);
    groundsByRace.set(sheet.race, grounds);
    botIds.add(sheet.id);
    hunters.push(new Hunter({ world, random, channel, cid: sheet.id, botIds, grounds }));
  }

  async function joinAll(): Promise<void> {
    const models = await roles.realm.listModels();
    for (let first = 1; first <= count && models.length > 0 && !isStopping; first += JOINING_AT_ONCE) {
      const numbers = Array.from({ length: Math.min(JOINING_AT_ONCE, count - first + 1) }, (_, index) => first + index);
      await Promise.all([...numbers.map((number) => join(number, models)), delay(world.tickMs)]);
    }
    if (hunters.length < count && !isStopping)
      log.warn({ bots: count - hunters.length }, 'some bots stay out: their names are taken, or they are banned');
    log.info({ bots: hunters.length }, 'bots are hunting');
  }

  const joined = joinAll().catch((error: unknown) => log.error({ err: error }, 'no more bots could join'));
  const timer = setInterval(() => {
    for (const hunter of hunters) hunter.act();
  }, ACT_MS);
  return async () => {
    isStopping = true;
    clearInterval(timer);
    await joined;
  };
}

const accountOf = (number: number): string => `bot.${number}`;

const botPrincipal = (number: number): Principal => principalOf({ name: accountOf(number), passwordHash: NO_PASSWORD });

async function characterOf(
  { realm, store }: Roles,
  number: number,
  { tid }: CharacterSheet,
): Promise<CharacterSheet | undefined> {
  const account = accountOf(number);
  if (!findAccount(store, account)) await createAccount(store, account, NO_PASSWORD);
  if (findAccount(store, account)?.passwordHash !== NO_PASSWORD) return undefined;
  const [existing] = await realm.listCharacters({ account });
  if (existing) return existing.sheet;
  const made = await realm.createCharacter({
    ...botPrincipal(number),
    name: `Bot_${number}`,
    looks: { tid, face: 0, hair: 0 },
  });
  return made.ok ? made.sheet : undefined;
}

function groundsOf({ content, settings }: World, race: number): HunterOptions['grounds'] {
  const village = villageOf(settings, race);
  const distance = ({ x, z }: { x: number; z: number }): number => Math.hypot(x - village.x, z - village.z);
  return content.spawnPoints
    .filter(({ tid, count }) => count > 0 && content.characters.get(tid)?.attackable)
    .sort((a, b) => distance(a.position) - distance(b.position))
    .slice(0, MAX_GROUNDS)
    .map((point) => ({
      point,
      level: content.characters.get(point.tid)?.level ?? 1,
      distance: distance(point.position),
    }));
}
