import { defineBehaviour, defineMonster, onlyIf } from 'aushard';

export const world = onlyIf({ hasSpawn: 'anchorville_*' });

const MIRE_WARDEN = 323;
const MIRE_LEECH = 648;
const HEARTWOOD_BAND = 214;
const ENRAGE_MS = 180_000;

export const mireKing = defineMonster({
  name: 'Mire King',
  like: MIRE_WARDEN,
  stats: { level: 12, maxHp: 2_400, minDamage: 22, maxDamage: 28, exp: 3_000, minGold: 400, maxGold: 600 },
  spawns: [{ at: { x: -475_955, y: 4_608.5, z: -39_219 }, respawnSeconds: 300 }],
  loot: [{ item: HEARTWOOD_BAND }],
});

/** Slams faster and calls more leeches as it weakens, and enrages if the fight drags on. */
export default defineBehaviour({
  name: 'mire-king',
  monsters: [mireKing],
  phases: [
    { fromHealth: 1, slamMs: 12_000, leeches: 0, cry: 'Who wades into my mire?' },
    { fromHealth: 0.6, slamMs: 9_000, leeches: 1, cry: 'Rise, little one!' },
    { fromHealth: 0.25, slamMs: 6_000, leeches: 2, cry: 'The mire will have you all!' },
  ],
  timers: ['slam', 'enrage'],
  run({ fighting, events, timers, phases, look, act }) {
    for (const boss of events.engaged) timers.enrage.once(boss, ENRAGE_MS);
    for (const [boss, { cry, leeches }] of events.enteredPhase) {
      act.say(boss, cry);
      act.summon(boss, MIRE_LEECH, leeches);
    }

    // In every tick, so that an edit to slamMs shows in the fight that is going on.
    for (const boss of fighting) timers.slam.every(boss, phases.of(boss).slamMs, { jitterMs: 500 });
    for (const boss of timers.slam.fired) {
      act.telegraph(boss, { radius: 600, windUpMs: 2_000, damage: 70, warning: 'The ground heaves. Stand clear!' });
    }
    for (const boss of timers.enrage.fired) {
      act.shout(boss, 'Enough!');
      act.boost(boss, { damage: 3, speed: 1.5 });
    }

    for (const [, killer] of events.died) if (killer) act.announce(`${look.name(killer)} has slain the Mire King!`);
  },
});
