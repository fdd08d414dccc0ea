import { defineBehaviour } from 'aushard';

/** Once per fight, a badly hurt monster runs from its attacker, then fights again. */
export default defineBehaviour({
  name: 'flee-when-hurt',
  params: { belowHealth: 0.3, distance: 1_500 },
  state: { hasFled: false },
  run({ events, state, params, look, act }) {
    for (const [monster, attacker] of events.hit) {
      const { belowHealth, distance } = params.of(monster);
      if (state.of(monster).hasFled || look.health(monster) > belowHealth) continue;
      state.of(monster).hasFled = true;
      act.flee(monster, attacker, { distance });
    }
  },
});
