// A dungeon for a party of levels 8 to 12. Its rooms, places and door are drawn in maps/sunken-crypt.tmj.
import type { PlayerContext } from 'aushard';
import { defineBehaviour, defineInstance, defineMonster, defineNpc, defineSystem, onlyIf } from 'aushard';

export const world = onlyIf({ hasSpawn: 'anchorville_*' });

const [BARROW_CREEPER, MIRE_WARDEN, MIRE_LEECH, FEN_RAIDER, CHIEF] = [84, 323, 648, 26, 183];
const [CRYPT_KEY, REDROOT_ELIXIR, HEARTWOOD_BAND] = [3365, 232, 214];
const [DOOR, LOCK] = ['crypt door', { at: 'crypt lock', radius: 700 }];
const WARNING = 'The abbot lifts his bell. Get behind a pillar!';

export const keeper = defineMonster({
  name: 'Crypt Keeper',
  like: FEN_RAIDER,
  stats: { level: 10, maxHp: 900, minDamage: 28, maxDamage: 36, exp: 700 },
  loot: [{ item: CRYPT_KEY }],
});
export const abbot = defineMonster({
  name: 'Drowned Abbot',
  like: MIRE_WARDEN,
  stats: { level: 12, maxHp: 2_800, minDamage: 24, maxDamage: 30, exp: 3_500, minGold: 500, maxGold: 700 },
  loot: [
    { item: REDROOT_ELIXIR, count: 5 },
    { item: HEARTWOOD_BAND, chance: 0.5 },
  ],
});

export const crypt = defineInstance({
  name: 'sunken-crypt',
  area: 'Sunken Crypt',
  start: 'crypt start',
  entrance: 'crypt gate',
  monsters: [
    { what: BARROW_CREEPER, at: 'crypt hall', count: 2, spawn: 'crypt_guard' },
    { what: MIRE_LEECH, at: 'crypt ossuary', count: 4, radius: 700 },
    { what: keeper, at: 'crypt keeper', spawn: 'crypt_guard' },
    { what: abbot, at: 'crypt altar' },
  ],
});

/** Members who are elsewhere are left to follow by themselves, and arrive in the same copy. */
function goDown({ player, look, act }: PlayerContext): void {
  for (const member of look.party(player))
    if (look.isAlive(member) && look.distance(member, player) <= 3_000) act.enterInstance(member, crypt);
}

export const sexton = defineNpc({
  name: '<Sexton> Aldous Crane',
  like: CHIEF,
  at: 'crypt gate',
  talk({ player, npc, act }) {
    const text = 'The crypt has flooded, and the abbot will not lie still. Go at level 8 or more, and not alone.';
    act.dialog(player, { npc, text, choices: [{ label: 'Go down', run: goDown }, 'Not today'] });
  },
});
/** She stands in the crypt, so every copy has her. */
export const lampBearer = defineNpc({
  name: '<Lamp-bearer> Ysolde Crane',
  like: CHIEF,
  at: 'crypt stairs',
  talk({ player, npc, act }) {
    const text = 'The keeper has the key. When the abbot lifts his bell, put a pillar between you.';
    const goUp = ({ act }: PlayerContext): void => act.leaveInstance(player);
    act.dialog(player, { npc, text, choices: [{ label: 'Go up', run: goUp }, 'Stay'] });
  },
});

/** The door opens for one who comes to it with the key, or picks the key up there. */
export const lock = defineSystem({
  name: 'crypt-lock',
  areas: { lock: LOCK },
  run({ events, look, act }) {
    // The door moves only after this run, and two who arrive together must not both pay.
    const unlocked = new Set<unknown>();
    for (const [player] of [...events.enteredArea, ...events.looted.filter(([, item]) => item === CRYPT_KEY)]) {
      if (look.distance(player, look.place(LOCK.at, player)) > LOCK.radius || look.isOpen(DOOR, player)) continue;
      if (unlocked.has(look.instance(player))) continue;
      const hasKey = look.count(player, CRYPT_KEY) > 0 && act.take(player, { item: CRYPT_KEY });
      act.tell(player, hasKey ? 'The key turns, and the door grinds open.' : 'The door is locked.');
      if (!hasKey) continue;
      act.openDoor(DOOR, player);
      unlocked.add(look.instance(player));
    }
  },
});

/** The blast fills the room, but strikes only those whom the abbot can see. */
export default defineBehaviour({
  name: 'drowned-abbot',
  monsters: [abbot],
  timers: ['toll'],
  run({ events, timers, act }) {
    for (const boss of events.engaged) timers.toll.every(boss, 14_000);
    for (const boss of timers.toll.fired)
      act.telegraph(boss, { name: 'toll', radius: 7_000, windUpMs: 4_000, percentDamage: 60, warning: WARNING });
  },
});
