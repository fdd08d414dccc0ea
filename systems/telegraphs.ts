import { NOBODY, resolve } from '../src/engine/entities.ts';
import type { System } from '../src/engine/schedule.ts';

/** Lands the strikes whose wind-up is over, on whoever has not stepped out. */
export const telegraphs: System = {
  name: 'telegraphs',
  run(world) {
    if (world.telegraphs.length === 0) return 0;
    const due = world.telegraphs.filter(({ landsAt }) => landsAt <= world.now);
    world.telegraphs = world.telegraphs.filter(({ landsAt }) => landsAt > world.now);
    for (const { caster, land } of due) {
      const monster = resolve(world, caster);
      // One that gave up earlier in this tick has not been tidied after yet.
      const hasEvaded = world.happenings.some(
        (happening) => happening.kind === 'evaded' && happening.monster === monster,
      );
      if (monster !== NOBODY && !hasEvaded) land();
    }
    return due.length;
  },
};
