import { defineBehaviour, defineComponent, defineMonster, defineNpc, defineQuest, defineSystem, onlyIf } from 'aushard';

export const world = onlyIf({ hasSpawn: 'anchorville_*' });

const [SHAGGY_HAULER, BRAMBLE_HART, PEDLAR] = [1792, 10, 584];
const CAMP = { x: -475_955, y: 4_608.5, z: -96_219 };
const FORD = { x: -469_955, z: -96_219 };
const CROSSROADS = { x: -463_955, z: -96_219 };

const Ambushed = defineComponent({ name: 'ambushed' });

export const pedlar = defineNpc({ name: '<Pedlar> Wick Harrow', like: PEDLAR, at: CAMP });
export const hauler = defineMonster({
  name: 'Laden Hauler',
  like: SHAGGY_HAULER,
  stats: { level: 5, maxHp: 1_000, walkSpeed: 2_000, runSpeed: 5_500 },
});
export const rustler = defineMonster({ name: 'Ford Rustler', like: BRAMBLE_HART });

export const safePassage = defineQuest({
  name: 'Safe Passage',
  giver: pedlar,
  minLevel: 5,
  daily: true,
  text: 'Lead my hauler east to the crossroads. Keep your eyes open at the ford.',
  goals: [{ escort: hauler, to: CROSSROADS, text: 'Lead the hauler to the crossroads' }],
  doneText: 'In one piece? I had my doubts.',
  reward: { gold: 250, exp: 200 },
});

/** Rustlers go for each hauler as it is led across the ford. */
export default defineSystem({
  name: 'ambush',
  areas: { ford: { at: FORD, radius: 1_500 } },
  run({ events, world, look, act }) {
    for (const [player, quest] of events.acceptedQuest) if (quest === safePassage.name) world.remove(player, Ambushed);
    for (const [player] of events.enteredArea) {
      if (look.quest(player, safePassage) !== 'running' || world.has(player, Ambushed)) continue;
      world.add(player, Ambushed);
      act.tell(player, 'Something moves in the reeds!');
      act.spawn(rustler, player, { count: 3, radius: 600, forMs: 120_000, rewards: false });
    }
  },
});

export const rustling = defineBehaviour({
  name: 'rustling',
  monsters: [rustler],
  run({ events, look, act }) {
    for (const thief of events.spawned) {
      const prey = look.enemies(thief, 3_000).find((enemy) => look.name(enemy) === hauler.name);
      if (prey) act.addThreat(thief, prey, 20);
    }
  },
});
