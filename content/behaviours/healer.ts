import { defineBehaviour } from 'aushard';

/** Heals the most wounded of its allies among the monsters nearby. */
export default defineBehaviour({
  name: 'healer',
  params: { radius: 1_500, share: 0.15, everyMs: 6_000 },
  timers: ['mend'],
  run({ monsters, timers, params, look, act }) {
    for (const healer of monsters) timers.mend.every(healer, params.of(healer).everyMs, { jitterMs: 500 });
    for (const healer of timers.mend.fired) {
      const { radius, share } = params.of(healer);
      const [patient] = look
        .monsters(healer, radius)
        .filter((other) => look.faction(other) === look.faction(healer))
        .sort((a, b) => look.health(a) - look.health(b));
      if (patient && look.health(patient) < 1) act.heal(patient, share * look.maxHp(patient));
    }
  },
});
