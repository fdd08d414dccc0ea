import { defineBehaviour, type Monster } from 'aushard';

/** Once per fight, when the monster is hurt, nearby idle monsters of its kind attack its attacker. */
export default defineBehaviour({
  name: 'call-for-help',
  params: { belowHealth: 0.75, radius: 1_500, cry: 'To me!' },
  state: { hasCalled: false },
  run({ events, state, params, look, act }) {
    for (const [monster, attacker] of events.hit) {
      const { belowHealth, radius, cry } = params.of(monster);
      if (state.of(monster).hasCalled || look.health(monster) > belowHealth) continue;
      state.of(monster).hasCalled = true;
      act.say(monster, cry);
      const isKin = (other: Monster): boolean =>
        look.name(other) === look.name(monster) && look.faction(other) === look.faction(monster);
      for (const other of look.monsters(monster, radius)) {
        if (isKin(other) && !look.isFighting(other)) act.addThreat(other, attacker, 1);
      }
    }
  },
});
