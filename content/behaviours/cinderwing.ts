import { defineBehaviour, defineMonster, defineStatus, type Monster, onlyIf } from 'aushard';

export const world = onlyIf({ hasSpawn: 'anchorville_*' });

const CINDER_DRAKE = 457;
const EMBER_FLUTTERER = 120;
const TAKES_OFF_AT = 0.6;
const FLIGHT_MS = 20_000;

export const cinderwing = defineMonster({
  name: 'Cinderwing',
  like: CINDER_DRAKE,
  stats: { level: 14, maxHp: 6_000, minDamage: 26, maxDamage: 34, hitRange: 250, exp: 6_000 },
  spawns: [{ at: { x: 136_249, z: 545_000 }, respawnSeconds: 600 }],
});

const Scorched = defineStatus({ name: 'Scorched', damage: 6, forMs: 5_000 });
const Terrified = defineStatus({ name: 'Terrified', fear: true, forMs: 2_500 });
/** However hard it is hit, it cannot skip its flight. */
const Unbowed = defineStatus({ name: 'Unbowed', healthFloor: TAKES_OFF_AT });
const Aloft = defineStatus({ name: 'Aloft', untargetable: true, root: true, modifiers: { attackSpeed: 0 } });

/** A dragon that breathes ahead and sweeps behind, takes to the air, and roars once it is down again. */
export default defineBehaviour({
  name: 'cinderwing',
  monsters: [cinderwing],
  phases: [{ fromHealth: 1 }, { fromHealth: TAKES_OFF_AT }],
  timers: ['breath', 'tail', 'fireball', 'land', 'roar'],
  run({ events, timers, look, act, random }) {
    for (const dragon of [...events.spawned, ...events.evaded]) act.addStatus(dragon, Unbowed);

    for (const [dragon, , index] of events.enteredPhase) {
      if (index === 0) {
        timers.breath.every(dragon, 11_000);
        timers.tail.every(dragon, 7_000);
        continue;
      }
      act.shout(dragon, 'Burn where you stand!');
      act.removeStatus(dragon, Unbowed);
      act.addStatus(dragon, Aloft);
      act.summon(dragon, EMBER_FLUTTERER, 2);
      timers.fireball.every(dragon, 3_000);
      timers.land.once(dragon, FLIGHT_MS);
    }

    const isFree = (dragon: Monster): boolean => !look.isCasting(dragon) && look.stacks(dragon, Aloft) === 0;
    for (const dragon of timers.breath.fired.filter(isFree)) {
      const cone = { shape: 'cone', radius: 1_400, degrees: 70 } as const;
      act.telegraph(dragon, {
        ...cone,
        name: 'breath',
        windUpMs: 2_000,
        damage: 80,
        status: Scorched,
        warning: 'Cinderwing draws a deep breath.',
      });
    }
    for (const dragon of timers.tail.fired.filter(isFree)) {
      const behind = { shape: 'cone', radius: 700, degrees: 120, turn: 180 } as const;
      act.telegraph(dragon, { ...behind, name: 'tail', windUpMs: 1_000, damage: 45, knockBack: 600, silent: true });
    }
    for (const dragon of timers.fireball.fired) {
      const at = random.pick(look.enemies(dragon, 4_000));
      if (at) act.telegraph(dragon, { at, radius: 350, windUpMs: 1_500, percentDamage: 25, silent: true });
    }

    for (const dragon of timers.land.fired) {
      act.removeStatus(dragon, Aloft);
      timers.fireball.cancel(dragon);
      timers.roar.once(dragon, 3_000);
    }
    for (const dragon of timers.roar.fired) {
      act.telegraph(dragon, {
        radius: 1_000,
        windUpMs: 1_500,
        harmless: true,
        status: Terrified,
        warning: 'Cinderwing rears to roar.',
      });
      timers.roar.once(dragon, 25_000);
    }

    for (const [, , { participants }] of events.died) {
      const heroes = participants.slice(0, 5).map((one) => look.name(one));
      if (heroes.length > 0) act.announce(`Cinderwing has fallen to ${heroes.join(', ')}!`);
    }
  },
});
