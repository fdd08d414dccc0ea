import { defineBehaviour, defineMonster, defineStatus, onlyIf } from 'aushard';

export const world = onlyIf({ hasSpawn: 'anchorville_*' });

const BARROW_CREEPER = 84;
const FEAST_SHARE = 0.15;

export const blightMother = defineMonster({
  name: 'Blight Mother',
  like: BARROW_CREEPER,
  stats: { level: 13, maxHp: 5_000, minDamage: 18, maxDamage: 22, exp: 5_000, minGold: 600, maxGold: 900 },
  spawns: [{ at: { x: -591_942, z: 368_000 }, respawnSeconds: 600 }],
});

const Blight = defineStatus({
  name: 'Blight',
  maxStacks: 10,
  forMs: 12_000,
  damage: 2,
  everyMs: 2_000,
  modifiers: { damageTaken: 1.05 },
});

/** Each bite and each pool adds a stack of her disease. Unless she is stunned in time, her feast heals her. */
export default defineBehaviour({
  name: 'blight-mother',
  monsters: [blightMother],
  timers: ['pool', 'feast'],
  run({ events, timers, look, act, random }) {
    for (const boss of events.engaged) {
      timers.pool.every(boss, 9_000);
      timers.feast.every(boss, 20_000);
    }
    for (const [boss, target, , cause] of events.struck)
      if (cause === 'attack') act.addStatus(target, Blight, { from: boss });

    for (const boss of timers.pool.fired) {
      const at = random.pick(look.enemies(boss, 2_500));
      const pool = { radius: 300, windUpMs: 1_500, lingerMs: 20_000, damage: 15, status: Blight };
      if (at) act.telegraph(boss, { ...pool, at, silent: true, roots: false });
    }

    for (const boss of timers.feast.fired) {
      const feast = { name: 'feast', radius: 2_500, windUpMs: 4_000, damage: 30 };
      act.telegraph(boss, { ...feast, interruptible: true, warning: 'The Blight Mother begins to feast. Stun her!' });
    }
    for (const [boss, name] of events.landed) if (name === 'feast') act.heal(boss, FEAST_SHARE * look.maxHp(boss));
    for (const [boss] of events.interrupted) act.say(boss, 'Ghhk!');
  },
});
