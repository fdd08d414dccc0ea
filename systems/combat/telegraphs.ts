import type { Telegraph } from '../../components/casting.ts';
import { handleOf, isCasting } from '../../src/engine/entities.ts';
import type { EventOf } from '../../src/engine/events.ts';
import type { System } from '../../src/engine/schedule.ts';
import type { World } from '../../src/engine/world.ts';
import { playersInEarshot, takesAddOns } from '../chat/speech.ts';
import { windUp } from './attacks.ts';
import { enemiesIn } from './targets.ts';

const NONE: readonly Telegraph[] = [];

export const telegraphsOf = (world: World, monster: number): readonly Telegraph[] =>
  world.components.Casting.telegraphs[monster] ?? NONE;

/** Lands the strikes whose wind-up is over, and those that linger, on whoever has not stepped out. */
export const telegraphs: System = {
  name: 'telegraphs',
  run(world) {
    const { members, size } = world.components.Casting.telegraphers;
    let landed = 0;
    for (const monster of members.slice(0, size)) {
      for (const telegraph of telegraphsOf(world, monster)) {
        // An earlier one of this tick may have killed or interrupted it.
        if (telegraph.nextAt > world.now || !telegraphsOf(world, monster).includes(telegraph)) continue;
        land(world, monster, telegraph);
        landed++;
      }
    }
    return landed;
  },
};

function land(world: World, monster: number, telegraph: Telegraph): void {
  telegraph.nextAt += telegraph.periodMs;
  if (telegraph.nextAt > telegraph.until)
    setTelegraphs(
      world,
      monster,
      telegraphsOf(world, monster).filter((other) => other !== telegraph),
    );
  // Marked again each time, for those who have come since.
  else mark(world, monster, telegraph, 'lingering');

  const victims = enemiesIn(world, monster, telegraph.shape);
  world.bus.emit({
    kind: 'telegraphLanded',
    monster,
    name: telegraph.name,
    victims: victims.map((victim) => handleOf(world, victim)),
  });
  telegraph.land(victims);
}

export function addTelegraph(world: World, monster: number, given: Omit<Telegraph, 'id' | 'nextAt'>): void {
  const telegraph = { id: ++world.counts.telegraphsMade, nextAt: given.landsAt, ...given };
  setTelegraphs(world, monster, [...telegraphsOf(world, monster), telegraph]);
  if (telegraph.roots) windUp(world, monster, telegraph.landsAt);
  if (telegraph.warning !== undefined)
    world.events.toPlayers(playersInEarshot(world, monster, 'say'), monster, {
      kind: 'telegraphed',
      text: telegraph.warning,
    });
  mark(world, monster, telegraph, 'begun');
}

/** Ends them with no strike, and frees the monster if it stood still for them. */
export function cancelTelegraphs(
  world: World,
  monster: number,
  isCancelled: (telegraph: Telegraph) => boolean = () => true,
): void {
  const cancelled = telegraphsOf(world, monster).filter(isCancelled);
  if (cancelled.length === 0) return;
  const left = telegraphsOf(world, monster).filter((telegraph) => !cancelled.includes(telegraph));
  setTelegraphs(world, monster, left);
  for (const telegraph of cancelled) mark(world, monster, telegraph, 'cancelled');
  world.components.Monster.holdsHeadingUntil[monster] = 0;
  const { Attack, Casting } = world.components;
  const castLandsAt = isCasting(world, monster) ? Casting.landTimer.dueAt[monster] : 0;
  Attack.busyUntil[monster] = Math.max(castLandsAt, ...left.map(({ roots, landsAt }) => (roots ? landsAt : 0)));
}

export function interruptTelegraphs(world: World, monster: number): void {
  const isLost = ({ isInterruptible, landsAt, nextAt }: Telegraph): boolean => isInterruptible && nextAt === landsAt;
  for (const { name } of telegraphsOf(world, monster).filter(isLost))
    world.bus.emit({ kind: 'interrupted', monster, name });
  cancelTelegraphs(world, monster, isLost);
}

function setTelegraphs(world: World, monster: number, list: readonly Telegraph[]): void {
  const { telegraphers, telegraphs: lists } = world.components.Casting;
  lists[monster] = list.length > 0 ? list : undefined;
  if (list.length > 0) telegraphers.add(monster);
  else telegraphers.delete(monster);
}

function mark(world: World, monster: number, telegraph: Telegraph, stage: EventOf<'areaMarked'>['stage']): void {
  const audience = playersInEarshot(world, monster, 'say').filter((player) => takesAddOns(world, player));
  world.events.toPlayers(audience, monster, { kind: 'areaMarked', telegraph, stage });
}

/** All that are winding up or lingering in the world. */
export function countTelegraphs(world: World): number {
  const { members, size } = world.components.Casting.telegraphers;
  let count = 0;
  for (let index = 0; index < size; index++) count += telegraphsOf(world, members[index]).length;
  return count;
}
