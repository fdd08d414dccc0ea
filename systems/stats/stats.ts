// One recompute for every creature: its base stats, then its statuses.

import { MAX_ATTACK_SPEED, MAX_SPEED } from '../../components/monster.ts';
import type { Factors, Status } from '../../components/statuses.ts';
import type { StatBlock } from '../../src/contracts/characters.ts';
import { isAlive, isMonster, isMoving, isPlayer, markUnsaved } from '../../src/engine/entities.ts';
import { Plain } from '../../src/engine/events.ts';
import type { World } from '../../src/engine/world.ts';
import { destinationOf, halt, travelTo, unitsPerSecond } from '../movement/motion.ts';
import { playerStats } from './player-stats.ts';

const NONE: readonly Status[] = [];

export function statusesOf(world: World, creature: number): readonly Status[] {
  return world.components.Statuses.list[creature] ?? NONE;
}

export function factorOf(world: World, creature: number, name: keyof Factors): number {
  let factor = 1;
  for (const status of statusesOf(world, creature)) factor *= status[name] ?? 1;
  return factor;
}

function baseStatsOf(world: World, creature: number): Partial<StatBlock> {
  const { Identity, Inventory, Monster, Stats } = world.components;
  if (isMonster(world, creature)) return Monster.template[creature];
  return playerStats(world.content, Identity.tid[creature], Stats.level[creature], Inventory.items[creature]);
}

/** A factor takes no stat past `max`. */
function scaled(base: number, factor: number, max: number): number {
  return factor === 1 ? base : Math.min(Math.max(base, max), Math.round(base * factor));
}

/** Call it after a change of level, gear, template or statuses. It cuts points down to any lowered maximum. */
export function recomputeStats(world: World, creature: number): void {
  const { Player, Stats, Vitals } = world.components;
  const base = baseStatsOf(world, creature);
  for (const name in Stats) Stats[name as keyof StatBlock][creature] = base[name as keyof StatBlock] ?? 0;
  if (statusesOf(world, creature).length > 0) applyFactors(world, creature);
  Vitals.hp[creature] = Math.min(Vitals.hp[creature], Stats.maxHp[creature]);
  Vitals.mp[creature] = Math.min(Vitals.mp[creature], Stats.maxMp[creature]);
  Vitals.sp[creature] = Math.min(Vitals.sp[creature], Stats.maxSp[creature]);
  if (isPlayer(world, creature)) Player.statsVersion[creature]++;
}

function applyFactors(world: World, creature: number): void {
  const { attackSpeed, maxDamage, minDamage, runSpeed, walkSpeed } = world.components.Stats;
  const factor = (name: keyof Factors): number => factorOf(world, creature, name);
  for (const speed of [walkSpeed, runSpeed]) speed[creature] = scaled(speed[creature], factor('speed'), MAX_SPEED);
  for (const damage of [minDamage, maxDamage]) damage[creature] *= factor('damage');
  attackSpeed[creature] = Math.max(1, scaled(attackSpeed[creature], factor('attackSpeed'), MAX_ATTACK_SPEED));
}

/** Clients are told only if a speed has changed, as they show nothing else that a status affects. */
export function recomputeAndShowStats(world: World, creature: number): void {
  const { Motion, Stats } = world.components;
  const shown = (): string => `${Stats.walkSpeed[creature]} ${Stats.runSpeed[creature]} ${Stats.attackSpeed[creature]}`;
  const shownBefore = shown();
  recomputeStats(world, creature);
  if (shown() === shownBefore || (isMonster(world, creature) && !isAlive(world, creature))) return;

  world.events.toAll(creature, Plain.statsChanged);
  if (!isMoving(world, creature)) return;
  // Clients work out a move from one speed, so the rest of this one starts anew.
  const running = Motion.running[creature] === 1;
  if (unitsPerSecond(world, creature, running) === 0) halt(world, creature);
  else travelTo(world, creature, destinationOf(world, creature), running);
}

export function setLevel(world: World, player: number, level: number): void {
  world.components.Stats.level[player] = level;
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

export function refill(world: World, creature: number): void {
  heal(world, creature, Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY);
}
