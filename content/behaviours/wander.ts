import { defineBehaviour } from 'aushard';

/** Strolls about its home while someone is watching. */
export default defineBehaviour({
  name: 'wander',
  params: { radius: 400, restMs: 10_000 },
  timers: ['stroll'],
  run({ monsters, timers, params, look, act, random }) {
    for (const monster of monsters) {
      const { restMs } = params.of(monster);
      timers.stroll.every(monster, restMs, { jitterMs: restMs / 2 });
    }
    for (const monster of timers.stroll.fired) {
      if (!look.isIdle(monster)) continue;
      const home = look.home(monster);
      // At home and unwatched, it sleeps and costs nothing.
      const to = look.isWatched(monster) ? random.near(home, params.of(monster).radius) : home;
      act.moveTo(monster, to, { walk: true });
    }
  },
});
