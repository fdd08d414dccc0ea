// The benchmark's own tables, so that editing the starter world never changes the workload.
import {
  type CharacterTemplate,
  type Content,
  type GrowthRow,
  type ItemTemplate,
  ItemType,
  type LootGroup,
  Part,
  type Point,
  WEAPON_KIND,
} from '../src/tables/content.ts';

export const KNIGHT_TID = 96;
export const WORM_TID = 450;
const SWORD_TID = 11;
const LEVELS = 50;

const NO_ITEM: ItemTemplate = {
  tid: 0,
  name: '',
  itemType: ItemType.other,
  kind: 0,
  type: 0,
  part: 0,
  minLevel: 0,
  maxLevel: 0,
  races: [],
  classes: [],
  gender: 0,
  twoHanded: false,
  stack: 1,
  buyPrice: 0,
  sellPrice: 0,
  minDamage: 0,
  maxDamage: 0,
  attackSpeed: 0,
  range: 0,
  defence: 0,
  attackRating: 0,
  dodgeRating: 0,
  blockRate: 0,
  str: 0,
  dex: 0,
  con: 0,
  wis: 0,
  int: 0,
  restoresHp: 0,
  restoresMp: 0,
  cooldownMs: 0,
  lootGroup: 0,
  dropRank: 1,
  dropWeight: 1,
  suitsLevelMin: 0,
  suitsLevelMax: 0,
};

const WORM: CharacterTemplate = {
  tid: WORM_TID,
  name: 'Field Worm',
  attackable: true,
  race: 11,
  gender: 0,
  class: 5,
  level: 1,
  maxHp: 136,
  maxMp: 35,
  maxSp: 62,
  defence: 2,
  attackRating: 21,
  dodgeRating: 0,
  minDamage: 15,
  maxDamage: 15,
  attackSpeed: 32,
  range: 170,
  hitRange: 75,
  walkSpeed: 450,
  runSpeed: 3_850,
  exp: 14,
  minGold: 10,
  maxGold: 12,
  dropRank: 1,
  dropMeditation: 1,
  faces: 0,
  hairs: 0,
  kit: [],
};

const KNIGHT: CharacterTemplate = {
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
  kit: [
    { tid: SWORD_TID, count: 1 },
    { tid: 190, count: 5 },
    { tid: 193, count: 3 },
    { tid: 3_857, count: 5 },
  ],
};

/** Besides gold, a kill drops two items on average, half of which take a bag slot each. */
const LOOT: readonly { rate: number; items: Partial<ItemTemplate>[] }[] = [
  {
    rate: 95_000,
    items: [
      { tid: 190, stack: 9_999, dropWeight: 3 },
      { tid: 193, stack: 9_999 },
    ],
  },
  { rate: 5_000, items: [{ tid: 3_857, stack: 5 }] },
  ...[324, 327, 328, 329].map((tid) => ({ rate: 25_000, items: [{ tid }] })),
];

const ITEMS: readonly ItemTemplate[] = [
  {
    ...NO_ITEM,
    tid: SWORD_TID,
    itemType: ItemType.equipment,
    kind: WEAPON_KIND,
    part: Part.rightHand,
    minDamage: 11,
    maxDamage: 13,
    attackSpeed: 71,
    range: 180,
  },
  ...LOOT.flatMap(({ items }, index) => items.map((item) => ({ ...NO_ITEM, ...item, lootGroup: index + 1 }))),
];

function knightGrowth(gained: number): GrowthRow {
  const con = 15 + gained;
  return { str: 17 + gained, dex: 12 + gained, con, wis: 6, int: 6, maxHp: 8 * con, maxMp: 32, maxSp: 65, defence: 3 };
}

export function benchTables(homes: readonly Point[], immortal: boolean): Content {
  const levels = Array.from({ length: LEVELS }, (_, index) => index + 1);
  const lootGroups = LOOT.map(
    ({ rate }, index): LootGroup => ({ id: index + 1, usesMeditation: false, rate, levelBonus: [0] }),
  );
  return {
    characters: new Map([
      [KNIGHT_TID, KNIGHT],
      [WORM_TID, immortal ? { ...WORM, maxHp: 2 ** 31 - 1 } : WORM],
    ]),
    items: new Map(ITEMS.map((item) => [item.tid, item])),
    growth: new Map([[KNIGHT_TID, levels.map((level) => knightGrowth(level - 1))]]),
    expToLeave: new Map(levels.map((level) => [level, 7 * level ** 2])),
    spawnPoints: homes.map((position) => ({
      name: 'field',
      tid: WORM_TID,
      position,
      radius: 0,
      count: 1,
      respawnSeconds: 8,
      aiTid: 0,
    })),
    npcs: [],
    shops: new Map(),
    lootGroups,
    rankShares: new Map([[1, [100]]]),
    ownDrops: new Map(),
    skills: new Map(),
    monsterAi: new Map(),
    portals: new Map(),
    resurrectionPoints: [],
    quests: new Map(),
  };
}
