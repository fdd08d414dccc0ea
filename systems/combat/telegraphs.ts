import type { Status } from '../../components/statuses.ts';
import { isAlive } from '../../src/engine/entities.ts';
import type { System } from '../../src/engine/schedule.ts';
import type { World } from '../../src/engine/world.ts';
import { statusesOf } from '../stats/stats.ts';
import { removeStatuses } from '../stats/statuses.ts';

/** Lands the strikes whose wind-up is over, on whoever has not stepped out. */
export const telegraphs: System = {
  name: 'telegraphs',
  run(world) {
    const { casters } = world.components.Statuses;
    if (casters.size === 0) return 0;
    const isDue = ({ telegraph, until }: Status): boolean => telegraph !== undefined && until <= world.now;
    let landed = 0;
    for (const caster of casters.members.slice(0, casters.size)) {
      const due = statusesOf(world, caster).filter(isDue);
      removeStatuses(world, caster, isDue);
      // One that died or gave up earlier in this tick still has its statuses.
      if (!isAlive(world, caster) || world.bus.of('evaded').some(({ monster }) => monster === caster)) continue;
      for (const { telegraph } of due) telegraph?.land();
      landed += due.length;
    }
    return landed;
  },
};

/** All that are winding up in the world. */
export function countTelegraphs(world: World): number {
  const { members, size } = world.components.Statuses.casters;
  let count = 0;
  for (let index = 0; index < size; index++)
    for (const { telegraph } of statusesOf(world, members[index])) if (telegraph) count++;
  return count;
}
