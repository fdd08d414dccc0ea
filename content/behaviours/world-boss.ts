import { defineComponent, defineMonster, defineSystem, Monster, onlyIf } from 'aushard';

export const world = onlyIf({ hasSpawn: 'anchorville_*' });

const BARROW_CREEPER = 84;
const LAIR = { x: -509_955, y: 4_608.5, z: -66_219 };
const WEEK_MS = 7 * 24 * 3_600_000;

const Risen = defineComponent({ name: 'risen' });

export const oldBarrow = defineMonster({
  name: 'Old Barrow',
  like: BARROW_CREEPER,
  stats: { level: 15, maxHp: 20_000, minDamage: 40, maxDamage: 60, exp: 10_000 },
});

/** It rises a week after it was last slain, however often the shard has restarted since. */
export default defineSystem({
  name: 'world-boss',
  saved: true,
  home: LAIR,
  state: { kills: 0 },
  timers: ['asleep'],
  run({ events, state, timers, world, look, act }) {
    for (const [victim, , { participants }] of events.died) {
      if (!world.has(victim, Risen)) continue;
      state.kills++;
      timers.asleep.once(WEEK_MS);
      for (const slayer of participants) if (look.isPlayer(slayer)) act.give(slayer, { gold: 1_000 });
      act.announce(`Old Barrow has fallen. Kills so far: ${state.kills}.`);
    }
    if (timers.asleep.isSet() || world.rows(Monster, Risen).length > 0) return;
    act.spawn(oldBarrow, LAIR, { radius: 0, with: [Risen] });
    if (timers.asleep.fired) act.announce('Old Barrow has risen, west of Anchorville!');
  },
});
