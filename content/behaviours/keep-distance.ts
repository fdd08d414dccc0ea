import { defineBehaviour } from 'aushard';

/** Fights from afar: it shoots whoever threatens it most, and backs off when they come near. */
export default defineBehaviour({
  name: 'keep-distance',
  takesOver: true,
  params: { nearest: 500, range: 1_200, shotMs: 2_000 },
  timers: ['turn'],
  run({ fighting, timers, params, look, act }) {
    for (const monster of fighting) timers.turn.every(monster, params.of(monster).shotMs);
    for (const monster of timers.turn.fired) {
      const [worst] = look.opponents(monster);
      if (!worst) continue;
      const { nearest, range } = params.of(monster);
      const distance = look.distance(monster, worst);
      if (distance <= range) act.strike(monster, worst);
      if (distance < nearest) act.flee(monster, worst, { distance: nearest });
      else act.chase(monster, worst, { distance: range });
    }
  },
});
