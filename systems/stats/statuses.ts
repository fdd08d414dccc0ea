// The one list of what affects a creature for a time: scripts' boosts, `/speed`, invincibility and telegraphs.

import { MAX_ATTACK_SPEED, MAX_SPEED } from '../../components/monster.ts';
import type { Factors, Status } from '../../components/statuses.ts';
import type { World } from '../../src/engine/world.ts';
import { recomputeAndShowStats, statusesOf } from './stats.ts';

/** A game time, which may have passed. */
export function invincibleUntil(world: World, creature: number): number {
  let until = 0;
  for (const status of statusesOf(world, creature)) if (status.isInvincible) until = Math.max(until, status.until);
  return until;
}

/** Giving the same source's status in every tick does not pile up. */
export function addStatus(world: World, creature: number, status: Status): void {
  const others = statusesOf(world, creature).filter(({ source }) => source === undefined || source !== status.source);
  setStatuses(world, creature, [...others, status]);
}

export function removeStatuses(world: World, creature: number, isRemoved: (status: Status) => unknown): void {
  const statuses = statusesOf(world, creature);
  if (statuses.some(isRemoved))
    setStatuses(
      world,
      creature,
      statuses.filter((status) => !isRemoved(status)),
    );
}

/** The `telegraphs` system ends those that have a telegraph. */
export function endSpentStatuses(world: World, creature: number): void {
  setStatuses(world, creature, statusesOf(world, creature));
}

function setStatuses(world: World, creature: number, wanted: readonly Status[]): void {
  const { casters, endTimer, list } = world.components.Statuses;
  const statuses = wanted.filter(({ telegraph, until }) => telegraph || until > world.now);
  list[creature] = statuses.length > 0 ? statuses : undefined;
  const firstEnd = Math.min(...statuses.filter(({ telegraph }) => !telegraph).map(({ until }) => until));
  if (Number.isFinite(firstEnd)) endTimer.set(creature, firstEnd);
  else endTimer.cancel(creature);
  if (statuses.some(({ telegraph }) => telegraph)) casters.add(creature);
  else casters.delete(creature);
  recomputeAndShowStats(world, creature);
}

/** Says why the factors would make the monster too fast. Others' slows do not count, as they may end first. */
export function findExcess(
  world: World,
  monster: number,
  source: string,
  factors: Required<Pick<Factors, 'speed' | 'attackSpeed'>>,
): string | undefined {
  const excess = (name: keyof typeof factors, base: number, max: number): string | undefined => {
    if (factors[name] <= 1) return undefined;
    let value = base;
    for (const status of statusesOf(world, monster))
      if (status.source !== source) value *= Math.max(1, status[name] ?? 1);
    if (Math.round(value * factors[name]) <= max) return undefined;
    const room = Math.floor((100 * max) / value) / 100;
    return `${name} is ${factors[name]}, which takes this monster's ${Math.round(value)} past the limit of ${max}; use ${room} at most`;
  };
  const { attackSpeed, runSpeed, walkSpeed } = world.components.Monster.template[monster];
  return (
    excess('speed', Math.max(runSpeed, walkSpeed), MAX_SPEED) ?? excess('attackSpeed', attackSpeed, MAX_ATTACK_SPEED)
  );
}
