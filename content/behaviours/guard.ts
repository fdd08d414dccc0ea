import { defineBehaviour } from 'aushard';

/** Attacks the nearest creature of another faction that comes close to it. Give its monster a `faction`. */
export default defineBehaviour({
  name: 'guard',
  params: { radius: 1_500 },
  timers: ['glance'],
  run({ monsters, timers, params, look, act }) {
    for (const guard of monsters) timers.glance.every(guard, 500, { jitterMs: 200 });

    for (const guard of timers.glance.fired) {
      if (look.isFighting(guard) || look.isReturning(guard)) continue;
      const [intruder] = look.enemies(guard, params.of(guard).radius);
      if (intruder) act.addThreat(guard, intruder, 1);
    }
  },
});
