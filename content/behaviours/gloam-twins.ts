import { defineBehaviour, defineMonster, type Monster, onlyIf } from 'aushard';

export const world = onlyIf({ hasSpawn: 'anchorville_*' });

const FEN_RAIDER = 26;
const SWAP_MS = 15_000;
const RESPAWN = { respawnSeconds: 600 };

const stats = { level: 13, maxHp: 4_000, minDamage: 18, maxDamage: 24, exp: 2_000, minGold: 300, maxGold: 400 };
export const dawn = defineMonster({
  name: 'Dawn Twin',
  like: FEN_RAIDER,
  stats,
  spawns: [{ at: { x: 516_872, z: 70_000 }, ...RESPAWN }],
});
export const dusk = defineMonster({
  name: 'Dusk Twin',
  like: FEN_RAIDER,
  stats,
  spawns: [{ at: { x: 518_072, z: 70_000 }, ...RESPAWN }],
});

/** Two who share one health, and trade places. Stand close to Dawn, and out of Dusk's line. */
export default defineBehaviour({
  name: 'gloam-twins',
  monsters: [dawn, dusk],
  timers: ['swap', 'strike'],
  run({ monsters, events, timers, look, act }) {
    const twinOf = (one: Monster): Monster | undefined => monsters.find((other) => look.name(other) !== look.name(one));
    const isDawn = (one: Monster): boolean => look.name(one) === dawn.name;

    for (const [one, attacker, damage, cause] of events.hit) {
      const twin = twinOf(one);
      // What is passed on comes as a script's, and so is not passed back.
      if (twin && cause !== 'script') act.hurt(twin, { trueDamage: damage, from: attacker });
    }
    for (const [one, killer] of events.died) {
      const twin = twinOf(one);
      if (twin) act.kill(twin, { by: killer });
    }
    for (const one of events.evaded) {
      const twin = twinOf(one);
      if (twin) act.forget(twin);
    }

    for (const one of events.engaged) {
      timers.strike.every(one, 8_000, { jitterMs: 1_000 });
      if (isDawn(one)) timers.swap.every(one, SWAP_MS);
    }
    for (const one of timers.strike.fired) {
      const area = isDawn(one)
        ? ({ shape: 'ring', innerRadius: 400, radius: 1_200, warning: 'Come close, or be blinded!' } as const)
        : ({ shape: 'line', length: 1_800, width: 300, warning: 'A long shadow falls.' } as const);
      act.telegraph(one, { ...area, windUpMs: 2_000, damage: 60 });
    }
    for (const one of timers.swap.fired) {
      const twin = twinOf(one);
      if (!twin) continue;
      act.say(one, 'Which of us is which?');
      act.teleport(one, twin);
      act.teleport(twin, one);
    }
  },
});
