// One recompute for every creature: its base stats, then its passives and statuses.

import { isDeepStrictEqual } from 'node:util';
import type { MonsterTemplate } from '../../components/monster.ts';
import { MAX_ATTACK_SPEED, MAX_SPEED } from '../../components/monster.ts';
import type { Status } from '../../components/statuses.ts';
import type { StatBlock } from '../../src/contracts/characters.ts';
import { STAT_NAMES } from '../../src/contracts/schemas/characters.ts';
import { isAlive, isMonster, isMoving, isPlayer, markUnsaved } from '../../src/engine/entities.ts';
import { Plain } from '../../src/engine/events.ts';
import type { World } from '../../src/engine/world.ts';
import type { CharacterTemplate } from '../../src/tables/content.ts';
import type { Factors } from '../../src/tables/effects.ts';
import { NO_SECONDARY_STATS } from '../../src/tables/effects.ts';
import { beginLeg, destinationOf } from '../movement/motion.ts';
import { passivesOf, skillPointsOf } from '../skills/known.ts';
import type { Modifiers, Source } from './modifiers.ts';
import { modified, modifySecondary, modifyShared, NO_MODIFIERS, sumModifiers } from './modifiers.ts';
import { playerStats, SLOWEST_ATTACK_SPEED } from './player-stats.ts';

/** Keeps a product of many factors finite. */
const MAX_FACTOR = 1e12;
const NONE: readonly Status[] = [];

export function statusesOf(world: World, creature: number): readonly Status[] {
  return world.components.Statuses.list[creature] ?? NONE;
}

export function factorOf(world: World, creature: number, name: keyof Factors): number {
  let product = 1;
  for (const { effect, stacks } of statusesOf(world, creature)) product *= (effect.factors?.[name] ?? 1) ** stacks;
  return Math.min(MAX_FACTOR, product);
}

type Stats = Record<keyof StatBlock, number>;

/** A monster has no attributes of its own. */
function monsterStats(template: MonsterTemplate, modifiers: Modifiers): Stats {
  const { level, maxSp, defence, attackRating, dodgeRating, attackSpeed, range, hitRange, walkSpeed, runSpeed } =
    template;
  const con = modified(modifiers, 'con', 0);
  return {
    level,
    str: 0,
    dex: 0,
    con,
    wis: 0,
    int: 0,
    maxHp: template.maxHp + 8 * con,
    maxMp: template.maxMp,
    maxSp,
    defence,
    attackRating,
    dodgeRating,
    blockRate: 0,
    minDamage: modified(modifiers, 'minDamage', template.minDamage),
    maxDamage: modified(modifiers, 'maxDamage', template.maxDamage),
    attackSpeed,
    range,
    hitRange,
    walkSpeed,
    runSpeed,
  };
}

export function templateOf(world: World, creature: number): CharacterTemplate | undefined {
  const { Identity, Monster } = world.components;
  return isMonster(world, creature) ? Monster.template[creature] : world.content.characters.get(Identity.tid[creature]);
}

/** A factor takes no stat past `max`. */
function scaled(base: number, factor: number, max: number): number {
  return factor === 1 ? base : Math.min(Math.max(base, max), Math.round(base * factor));
}

function applyFactors(world: World, creature: number, stats: Stats): void {
  const factor = (name: keyof Factors): number => factorOf(world, creature, name);
  const [speed, damage] = [factor('speed'), factor('damage')];
  stats.walkSpeed = scaled(stats.walkSpeed, speed, MAX_SPEED);
  stats.runSpeed = scaled(stats.runSpeed, speed, MAX_SPEED);
  stats.minDamage *= damage;
  stats.maxDamage *= damage;
  const slowest = isPlayer(world, creature) ? SLOWEST_ATTACK_SPEED : 1;
  stats.attackSpeed = Math.max(
    1,
    scaled(Math.max(slowest, stats.attackSpeed), factor('attackSpeed'), MAX_ATTACK_SPEED),
  );
}

/** With those of the title that it wears (R-TITLE-3). */
function passivesOfPlayer({ components, content, questBook }: World, player: number): Source[] {
  const { Inventory, Journal, Skills } = components;
  const title = questBook.titles.get(Journal.wornTitle[player]?.tid ?? 0);
  if (!title) return passivesOf(content, Skills.known[player], Inventory.items[player]);
  const known = [...Skills.known[player], ...title.skills.map((tid) => ({ tid, level: 1 }))];
  const own = { effect: { key: 'title', points: title.stats }, stacks: 1, states: 0 };
  return [...passivesOf(content, known, Inventory.items[player]), own];
}

/**
 * Call it after a change of level, gear, skills, template or statuses. It cuts points down to any lowered maximum, and
 * returns the stats that have changed.
 */
export function recomputeStats(world: World, creature: number): (keyof StatBlock | 'secondary')[] {
  const { Identity, Inventory, Monster, Player, Skills, Stats, Statuses, Vitals } = world.components;
  const { content } = world;
  const statuses = statusesOf(world, creature);
  const isOfPlayer = isPlayer(world, creature);
  const passives = isOfPlayer ? passivesOfPlayer(world, creature) : [];
  const modifiers = sumModifiers([...passives, ...statuses]);
  const stats: Stats = isOfPlayer
    ? playerStats(content, Identity.tid[creature], Stats.level[creature], Inventory.items[creature], modifiers)
    : monsterStats(Monster.template[creature], modifiers);
  if (modifiers !== NO_MODIFIERS) {
    for (const { effect } of statuses) Object.assign(stats, effect.fixed);
    modifyShared(stats, modifiers);
    applyFactors(world, creature, stats);
  }

  const changed: ReturnType<typeof recomputeStats> = STAT_NAMES.filter((name) => Stats[name][creature] !== stats[name]);
  for (const name of changed as (keyof StatBlock)[]) Stats[name][creature] = stats[name];
  const secondary = modifySecondary(templateOf(world, creature)?.secondary ?? NO_SECONDARY_STATS, modifiers);
  if (!isDeepStrictEqual(secondary, Stats.secondary[creature])) changed.push('secondary');
  Stats.secondary[creature] = secondary;
  if (isOfPlayer && (changed.length > 0 || Statuses.states[creature] !== modifiers.states))
    Player.statsVersion[creature]++;
  Statuses.states[creature] = modifiers.states;
  Statuses.damageTaken[creature] = factorOf(world, creature, 'damageTaken');
  const floor = statuses.reduce((most, { effect }) => Math.max(most, effect.healthFloor ?? 0), 0);
  Statuses.floorHp[creature] = floor && Math.max(1, Math.floor(floor * stats.maxHp));

  Vitals.hp[creature] = Math.min(Vitals.hp[creature], stats.maxHp);
  Vitals.mp[creature] = Math.min(Vitals.mp[creature], stats.maxMp);
  Vitals.sp[creature] = Math.min(Vitals.sp[creature], stats.maxSp);
  if (isOfPlayer) Skills.points[creature] = skillPointsOf(content, stats.level, Skills.known[creature]);
  return changed;
}

const SPEEDS: readonly string[] = ['walkSpeed', 'runSpeed'];
const SHOWN_OF_MONSTERS: readonly string[] = [...SPEEDS, 'attackSpeed', 'maxHp', 'maxMp'];

/** Also tells clients, if anything that they show has changed. */
export function recomputeAndShowStats(world: World, creature: number): void {
  const changed = recomputeStats(world, creature);
  const isShown = isPlayer(world, creature)
    ? changed.length > 0
    : isAlive(world, creature) && changed.some((name) => SHOWN_OF_MONSTERS.includes(name));
  if (!isShown) return;
  world.events.toAll(creature, changed.includes('secondary') ? Plain.statsModified : Plain.statsChanged);
  // Clients work out a move from one speed, so the rest of this one starts anew.
  if (isMoving(world, creature) && changed.some((name) => SPEEDS.includes(name)))
    beginLeg(world, creature, destinationOf(world, creature), world.components.Motion.running[creature] === 1);
}

export function setLevel(world: World, player: number, level: number): void {
  world.components.Stats.level[player] = level;
  world.components.Player.statsVersion[player]++;
  recomputeStats(world, player);
}

/** The one way to regain points. Returns whether any were missing. The caller tells whoever should know. */
export function heal(world: World, creature: number, hp: number, mp = 0): boolean {
  const { Stats, Vitals } = world.components;
  const newHp = Math.min(Stats.maxHp[creature], Vitals.hp[creature] + hp);
  const newMp = Math.min(Stats.maxMp[creature], Vitals.mp[creature] + mp);
  if (newHp === Vitals.hp[creature] && newMp === Vitals.mp[creature]) return false;
  Vitals.hp[creature] = newHp;
  Vitals.mp[creature] = newMp;
  markUnsaved(world, creature);
  return true;
}

export function healInView(world: World, creature: number, hp: number, mp = 0): void {
  if (heal(world, creature, Math.round(hp), Math.round(mp))) world.events.toAll(creature, Plain.statsChanged);
}

export function refill(world: World, creature: number): void {
  heal(world, creature, Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY);
}
