import { defineBehaviour } from 'aushard';

/** Walks a round of stops, each given as an offset from its home, and rests at each. */
export default defineBehaviour({
  name: 'patrol',
  params: {
    route: [
      { x: 800, z: 0 },
      { x: 800, z: 800 },
      { x: 0, z: 800 },
      { x: 0, z: 0 },
    ],
    restMs: 2_000,
  },
  state: { stop: 0 },
  timers: ['rest'],
  run({ monsters, timers, state, params, look, act }) {
    for (const monster of timers.rest.fired) {
      if (!look.isIdle(monster)) continue;
      const { route } = params.of(monster);
      const home = look.home(monster);
      const { x, z } = route[state.of(monster).stop++ % route.length];
      act.moveTo(monster, { x: home.x + x, z: home.z + z }, { walk: true });
    }
    for (const monster of monsters) {
      if (!look.isIdle(monster)) timers.rest.cancel(monster);
      else if (!timers.rest.isSet(monster)) timers.rest.once(monster, params.of(monster).restMs);
    }
  },
});
