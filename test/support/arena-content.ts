// The arena's tables. The Knight, its sword and the worm have the values of the game's own level-1 ones.
import { type Content, ItemType, Part, WEAPON_KIND } from '../../src/tables/content.ts';

export const KNIGHT_TID = 96;
export const SWORD_TID = 11;
const FIRST_MONSTER_TID = 5_000;

export const at = (x: number, z = 0, y = 0) => ({ x, y, z });

const zeros = (names: string) => Object.fromEntries(names.split(' ').map((name) => [name, 0]));

export const item = (tid: number, fields = {}) => ({
  ...zeros('kind type part minLevel maxLevel gender buyPrice sellPrice restoresHp restoresMp cooldownMs'),
  ...zeros('minDamage maxDamage attackSpeed range defence attackRating dodgeRating blockRate str dex con wis int'),
  ...zeros('lootGroup dropRank dropWeight suitsLevelMin suitsLevelMax'),
  tid,
  name: `Item ${tid}`,
  itemType: ItemType.other,
  races: [],
  classes: [],
  twoHanded: false,
  stack: 1,
  ...fields,
});

export const gear = (tid: number, part: number, fields = {}) =>
  item(tid, { itemType: ItemType.equipment, part, ...fields });

export const weapon = (tid: number, fields = {}) => gear(tid, Part.rightHand, { kind: WEAPON_KIND, ...fields });

/** One of each item, for a template's `kit`. */
export const kitOf = (...tids: number[]) => tids.map((tid) => ({ tid, count: 1 }));

/** It gives no experience and no loot, so that a test gets only what it asks for. */
export const WORM = {
  ...zeros('gender dodgeRating exp minGold maxGold dropRank faces hairs'),
  name: 'Worm',
  attackable: true,
  race: 11,
  class: 5,
  level: 1,
  maxHp: 136,
  maxMp: 35,
  maxSp: 62,
  defence: 2,
  attackRating: 21,
  minDamage: 15,
  maxDamage: 15,
  attackSpeed: 32,
  range: 170,
  hitRange: 75,
  walkSpeed: 450,
  runSpeed: 3_850,
  dropMeditation: 1,
  kit: [],
};

/** Outlasts any test, and cannot hit back at a player more than 54 away. */
export const DUMMY = { maxHp: 1e9, runSpeed: 0, range: 0 };
/** Dies of any hit. */
export const PREY = { maxHp: 1 };
/** Kills with any hit. */
export const BRUTE = { maxHp: 1e9, minDamage: 1e7, maxDamage: 1e7 };
/** A `growth` for players who must outlast the test. */
export const TOUGH = { maxHp: 1e6 };

export const KNIGHT = {
  ...WORM,
  tid: KNIGHT_TID,
  name: 'Knight',
  race: 1,
  gender: 1,
  class: 1,
  attackSpeed: 60,
  range: 100,
  hitRange: 54,
  walkSpeed: 2_000,
  runSpeed: 6_000,
  kit: kitOf(SWORD_TID),
};

/** Each level adds 1 to every attribute, 8 HP, 5 MP, 2 SP and 1 defence. */
const growthRow = (gained: number) => ({
  str: 17 + gained,
  dex: 12 + gained,
  con: 15 + gained,
  wis: 6 + gained,
  int: 7 + gained,
  maxHp: 120 + 8 * gained,
  maxMp: 32 + 5 * gained,
  maxSp: 65 + 2 * gained,
  defence: 3 + gained,
});

/**
 * `knight`, `sword` and `growth` change fields of the defaults, and `players` adds variants of the Knight.
 * Each of `monsters` is a worm with changed fields and a spawn point of its own. Any other option replaces that table.
 */
export function arenaContent({
  knight = {},
  sword = {},
  growth = {},
  players = [],
  monsters = [],
  npcs = [],
  items = [],
  skills = [],
  ...tables
}: any = {}): Content {
  const playerTemplates = [knight, ...players].map((fields) => ({ ...KNIGHT, ...fields }));
  const monsterTemplates = monsters.map((fields, index) => ({ ...WORM, tid: FIRST_MONSTER_TID + index, ...fields }));
  const rows = Array.from({ length: 50 }, (_, gained) => ({ ...growthRow(gained), ...growth }));
  const shortSword = weapon(SWORD_TID, { minDamage: 11, maxDamage: 13, attackSpeed: 71, range: 180, ...sword });
  const byTid = (templates) => new Map(templates.map((template) => [template.tid, template]));
  return {
    characters: byTid([...playerTemplates, ...monsterTemplates]),
    items: byTid([shortSword, ...items]),
    skills: byTid(skills),
    monsterAi: new Map(),
    portals: new Map(),
    resurrectionPoints: [],
    quests: new Map(),
    growth: new Map(playerTemplates.map(({ tid }) => [tid, rows])),
    expToLeave: new Map(Array.from({ length: 119 }, (_, index) => [index + 1, 1e9])),
    spawnPoints: monsterTemplates.map(({ tid, home = at(200), radius = 0, count = 1, respawnSeconds = 8 }) => ({
      name: `point ${tid}`,
      tid,
      position: home,
      radius,
      count,
      respawnSeconds,
    })),
    npcs: npcs.map((fields, index) => ({
      section: index + 1,
      name: `Npc ${index + 1}`,
      tid: 900,
      position: at(0),
      pitch: 0,
      yaw: 0,
      functions: [],
      ...fields,
    })),
    shops: new Map(),
    lootGroups: [],
    rankShares: new Map(),
    ownDrops: new Map(monsterTemplates.map(({ tid, drops = [] }) => [tid, drops])),
    ...tables,
  };
}

/** A row for a monster's `drops` that always gives `count` of the item. */
export const always = (tid: number, count = 1) => ({ tid, min: count, max: count, rate: 100_000 });

let itemsHeld = 0;

/** For a player's `items`. */
export const inBag = (tid: number, slot: number, count = 1) => ({
  id: `held-${++itemsHeld}`,
  tid,
  count,
  worn: false,
  slot,
});
export const wearing = (tid: number, part: number) => ({ ...inBag(tid, part), worn: true });
/** One item in each bag slot from `first` on. */
export const filling = (tid: number, first = 0) =>
  Array.from({ length: 125 - first }, (_, index) => inBag(tid, first + index));
