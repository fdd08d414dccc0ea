import { type ItemTemplate, ItemType, type LootGroup } from './content.ts';
import type { Folders } from './folders.ts';
import type { ColumnOf } from './formats/headed.ts';
import type { Row } from './formats/row.ts';
import { AMOUNT, CODE, DISTANCE, HITS_PER_MINUTE, ID, NATURAL, PERCENT, type Range, STAT } from './limits.ts';
import type { Scroll } from './portal.ts';

const COLUMNS = {
  required: ['TID'],
  optional: [
    'ItemName',
    'ItemType',
    'Kind',
    'Type',
    'SubType',
    'Destination',
    'Part',
    'Level',
    'Race',
    'Class',
    'Gender',
    'Hand',
    'Stack',
    'NPC Price',
    'PC Price',
    'Physical_Min_Damage',
    'Physical_Max_Damage',
    'ATK Speed',
    'ATK Range',
    'Physical_Defense_Point',
    'Physical_ATKRate',
    'PDR',
    'BlockRate',
    'STR_Bonus_Point',
    'DEX_Bonus_Point',
    'CON_Bonus_Point',
    'Wis_Bonus_Point',
    'INT_Bonus_Point',
    'HP',
    'MP',
    'Use Interval',
    'GroupID',
    'DropRank',
    'DropRate',
    'SuitableLevelMin',
    'SuitableLevelMax',
  ],
} as const;

type ItemRow = Row<ColumnOf<typeof COLUMNS>>;

const ITEM_TYPE: Range = { min: 0, max: 2 };
const HANDS: Range = { min: 0, max: 2 };
const ITEM_RANK: Range = { min: 0, max: 10 };
/** Tables write 999 for "any level". */
const ITEM_LEVEL: Range = { min: 0, max: 999 };
/** T-SHOP-4. */
const UNIT_PRICE: Range = { ...AMOUNT, fractions: true };
/** R-POTION-2. */
const DEFAULT_COOLDOWN_MS = 2_000;
const SCROLL_TYPE = 4;
/** By `SubType`. */
const SCROLL_KINDS = ['village', 'roundTrip', 'place', 'escape'] as const;

export function readItems(folders: Folders, lootGroups: readonly LootGroup[]): Map<number, ItemTemplate> {
  const groupIds = new Set(lootGroups.map((group) => group.id));
  return folders.mergeById('itemdatatable', COLUMNS, ['TID', ID], (row, tid) => {
    const item = readItem(row, tid);
    if (item.lootGroup !== 0 && !groupIds.has(item.lootGroup)) {
      const kind = 'items whose GroupID is not in groupdroprate, so that no group drops them';
      folders.problems.tally(row.place, kind, `item ${tid}, group ${item.lootGroup}`);
    }
    const isScroll = item.itemType === ItemType.usable && item.type === SCROLL_TYPE;
    const scroll = isScroll ? readScroll(row) : undefined;
    if (isScroll && !scroll) {
      const kind = 'scrolls with a SubType above 3, or of 2 and no Destination, which do nothing';
      folders.problems.tally(row.place, kind, `item ${tid}`);
    }
    return folders.placed(scroll ? { scroll, ...item } : item, row.place);
  });
}

function readItem(row: ItemRow, tid: number): ItemTemplate {
  const [minLevel, maxLevel] = readLevels(row);
  const [minDamage, maxDamage] = row.span('Physical_Min_Damage', 'Physical_Max_Damage', STAT);
  return {
    tid,
    name: row.name('ItemName') || `#${tid}`,
    itemType: row.number('ItemType', ITEM_TYPE),
    kind: row.number('Kind', CODE),
    type: row.number('Type', NATURAL),
    part: row.number('Part', CODE),
    minLevel,
    maxLevel,
    races: row.list('Race', CODE),
    classes: row.list('Class', CODE),
    gender: row.number('Gender', CODE),
    twoHanded: row.number('Hand', HANDS) === 2,
    stack: row.number('Stack', AMOUNT) || 1,
    buyPrice: row.number('NPC Price', UNIT_PRICE),
    sellPrice: row.number('PC Price', AMOUNT),
    minDamage,
    maxDamage,
    attackSpeed: row.number('ATK Speed', HITS_PER_MINUTE),
    range: row.number('ATK Range', DISTANCE),
    defence: row.number('Physical_Defense_Point', STAT),
    attackRating: row.number('Physical_ATKRate', STAT),
    dodgeRating: row.number('PDR', STAT),
    blockRate: row.number('BlockRate', PERCENT),
    str: row.number('STR_Bonus_Point', STAT),
    dex: row.number('DEX_Bonus_Point', STAT),
    con: row.number('CON_Bonus_Point', STAT),
    wis: row.number('Wis_Bonus_Point', STAT),
    int: row.number('INT_Bonus_Point', STAT),
    restoresHp: row.number('HP', AMOUNT),
    restoresMp: row.number('MP', AMOUNT),
    cooldownMs: row.number('Use Interval', NATURAL, DEFAULT_COOLDOWN_MS),
    lootGroup: row.number('GroupID', NATURAL),
    dropRank: row.number('DropRank', ITEM_RANK),
    dropWeight: row.number('DropRate', STAT),
    // Not read with `span`: a minimum above the maximum is allowed, and means that the item never drops (T-ITEM-1).
    suitsLevelMin: row.number('SuitableLevelMin', ITEM_LEVEL),
    suitsLevelMax: row.number('SuitableLevelMax', ITEM_LEVEL),
  };
}

function readScroll(row: ItemRow): Scroll | undefined {
  const kind = SCROLL_KINDS.at(row.number('SubType', NATURAL));
  if (kind !== 'place') return kind && { kind };
  return row.text('Destination') === '' ? undefined : { kind, to: row.point('Destination') };
}

function readLevels(row: ItemRow): [min: number, max: number] {
  const [min = 0, max = 0, ...surplus] = row.list('Level', ITEM_LEVEL);
  if (surplus.length > 0 || (max > 0 && min > max)) row.reject('Level', 'write min, or min;max with the lower first');
  return [min, max];
}
