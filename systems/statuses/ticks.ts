import type { Status } from '../../components/statuses.ts';
import { isAlive, NOBODY } from '../../src/engine/entities.ts';
import type { System } from '../../src/engine/schedule.ts';
import type { World } from '../../src/engine/world.ts';
import { damage, sumOf } from '../combat/damage.ts';
import { isInvulnerable, isPresent } from '../combat/targets.ts';
import { healInView, statusesOf } from '../stats/stats.ts';
import { scheduleStatuses, setStatuses } from './statuses.ts';

/** Deals damage and healing over time, and ends what has had its time. A status costs nothing until one of those is due. */
export const statuses: System = {
  name: 'statuses',
  run(world) {
    const due = world.components.Statuses.timer.takeDue(world.tick);
    for (const bearer of due) advance(world, bearer);
    return due.length;
  },
};

function advance(world: World, bearer: number): void {
  const { now } = world;
  let hasEnded = false;
  for (const status of statusesOf(world, bearer)) {
    if (status.nextAt <= now && status.nextAt <= status.until) act(world, bearer, status);
    if (status.states !== 0 && status.statesUntil <= now) {
      status.states = 0;
      hasEnded = true;
    }
    hasEnded ||= status.until <= now;
  }
  if (!hasEnded) return scheduleStatuses(world, bearer);
  const running = statusesOf(world, bearer).filter(({ until }) => until > now);
  setStatuses(world, bearer, running);
}

/** R-STATUS-7. Several periods have passed if they are shorter than a tick, or the bearer was loading the map. */
function act(world: World, target: number, status: Status): void {
  const { periodMs = 1, healing = 0, skillTid } = status.effect;
  const periods = 1 + Math.floor((Math.min(world.now, status.until) - status.nextAt) / periodMs);
  status.nextAt += periods * periodMs;
  if (!isAlive(world, target)) return;
  if (healing > 0) healInView(world, target, periods * status.stacks * healing);
  if (!status.damage || isInvulnerable(world, target)) return;

  const parts = periods === 1 ? status.damage : status.damage.map((part) => part * periods);
  const caster = world.entityById.get(status.casterId) ?? NOBODY;
  // After a restart, another monster may have the id.
  const source =
    isPresent(world, caster) && world.components.Identity.tid[caster] === status.casterTid ? caster : NOBODY;
  const sparesLife = status.casterId !== 0 && source === NOBODY;
  damage(world, { target, amount: sumOf(parts), source, cause: 'hit', origin: 'status', parts, skillTid, sparesLife });
}
