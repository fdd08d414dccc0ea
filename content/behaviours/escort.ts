import { defineBehaviour, NOBODY } from 'aushard';

/** Follows the first player of its faction who comes close, and fights whoever fights that player. */
export default defineBehaviour({
  name: 'escort',
  params: { radius: 500, losesAt: 5_000 },
  state: { ward: NOBODY },
  timers: ['glance'],
  run({ monsters, timers, state, params, look, act }) {
    for (const escort of monsters) timers.glance.every(escort, 500);

    for (const escort of timers.glance.fired) {
      const { radius, losesAt } = params.of(escort);
      const own = state.of(escort);
      if (!look.isAlive(own.ward) || look.distance(escort, own.ward) > losesAt)
        own.ward = look.nearestPlayer(escort, radius) ?? NOBODY;
      if (look.faction(own.ward) !== look.faction(escort)) continue;

      // Its leash goes along with it.
      act.setHome(escort, own.ward);
      const foe = look.enemies(escort, losesAt).find((enemy) => look.target(enemy) === own.ward);
      if (foe) act.addThreat(escort, foe, 1);
      else if (!look.isFighting(escort)) act.chase(escort, own.ward, { distance: 250 });
    }
  },
});
