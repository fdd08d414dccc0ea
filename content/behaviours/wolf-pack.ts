import { defineBehaviour } from 'aushard';

/** The monsters of a spawn point share threat: whoever hurts or kills one has the whole pack on them. */
export default defineBehaviour({
  name: 'wolf-pack',
  params: { share: 0.5 },
  run({ events, params, look, act }) {
    for (const [wolf, attacker, damage] of events.hit) {
      for (const mate of look.group(wolf)) {
        if (mate !== wolf) act.addThreat(mate, attacker, damage * params.of(wolf).share);
      }
    }
    for (const [wolf, killer] of events.died) {
      const pack = look.group(wolf);
      if (!killer || pack.length === 0) continue;
      act.say(pack[0], 'Awoooo!');
      for (const mate of pack) act.addThreat(mate, killer, look.maxHp(wolf) * params.of(wolf).share);
    }
  },
});
