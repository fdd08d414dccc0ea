import type { Content, LootGroup, OwnDrop } from './content.ts';
import type { Folders } from './folders.ts';
import { readRows } from './formats/headed.ts';
import { AMOUNT, CHANCE, CODE, ID, MAX_DROPS_PER_MONSTER, MAX_STACKS_PER_DROP, PERCENT, type Range } from './limits.ts';
import type { Place } from './problems.ts';

const LEVEL_BONUS_COLUMNS = Array.from({ length: 10 }, (_, index) => `LevelBonus${10 * (index + 1)}`);
const RANK_COLUMNS = Array.from({ length: 10 }, (_, index) => `DropRank${index + 1}`);
const FLAG: Range = { min: 0, max: 1 };
/** T-LOOT-1. */
const BONUS: Range = { min: -CHANCE.max, max: CHANCE.max };
const MONSTER_RANK: Range = { ...CODE, min: 1 };

export function readOwnDrops(
  folders: Folders,
  { characters, items }: Pick<Content, 'characters' | 'items'>,
): Map<number, OwnDrop[]> {
  const { problems } = folders;
  const ownDrops = new Map<number, OwnDrop[]>();
  for (const { place, monster, drop } of readDropRows(folders, items)) {
    if (!characters.has(monster)) {
      problems.tally(place, 'drops whose MonsterTID is not in characterdatatable, skipped', `TID ${monster}`);
    } else if (!items.has(drop.tid)) {
      problems.tally(place, 'drops whose ItemTID is not in itemdatatable, skipped', `item ${drop.tid}`);
    } else {
      const drops = ownDrops.get(monster) ?? [];
      ownDrops.set(monster, drops);
      if (drops.push(folders.placed(drop, place)) === MAX_DROPS_PER_MONSTER + 1) {
        problems.error(
          place,
          `MonsterTID ${monster} has more than ${MAX_DROPS_PER_MONSTER} rows; move some to a loot group`,
        );
      }
    }
  }
  return ownDrops;
}

export function readLootGroups(folders: Folders): LootGroup[] {
  const columns = { required: ['GroupID', 'DropRate'], optional: ['IsAffectedByDropMed', ...LEVEL_BONUS_COLUMNS] };
  const groups = folders.mergeById('groupdroprate', columns, ['GroupID', ID], (row, id) => ({
    id,
    usesMeditation: row.number('IsAffectedByDropMed', FLAG) === 1,
    rate: row.number('DropRate', CHANCE),
    levelBonus: LEVEL_BONUS_COLUMNS.map((column) => row.number(column, BONUS)),
  }));
  return [...groups.values()];
}

export function readRankShares(folders: Folders): Map<number, number[]> {
  const columns = { required: ['MonsterRank'], optional: RANK_COLUMNS };
  return folders.mergeById('droprankrate', columns, ['MonsterRank', MONSTER_RANK], (row, rank) => {
    const shares = RANK_COLUMNS.map((column) => row.number(column, PERCENT));
    const total = shares.reduce((sum, share) => sum + share);
    if (total !== 100 && !row.failed) {
      folders.problems.tally(row.place, 'monster ranks whose shares do not add up to 100', `rank ${rank}, ${total}`);
    }
    return shares;
  });
}

interface DropRow {
  readonly place: Place;
  readonly order: number;
  readonly monster: number;
  readonly drop: OwnDrop;
}

/** A monster and item pair can repeat, and each row rolls on its own (T-LOOT-3). */
function readDropRows(folders: Folders, items: Content['items']): DropRow[] {
  let order = 0;
  const rowsByPair = folders.merge<string, DropRow[]>('itemdroptable', (file, layer) => {
    for (const row of readRows(file, { required: ['MonsterTID', 'ItemTID', 'Min', 'Max', 'Rate'], optional: [] })) {
      const monster = row.requiredNumber('MonsterTID', ID);
      const tid = row.requiredNumber('ItemTID', ID);
      const [min, max] = row.span('Min', 'Max', AMOUNT);
      const drop = { tid, min, max, rate: row.number('Rate', CHANCE) };
      const maxCount = (items.get(tid)?.stack ?? Number.POSITIVE_INFINITY) * MAX_STACKS_PER_DROP;
      if (max > maxCount) {
        row.reject(
          'Max',
          `that is more than ${MAX_STACKS_PER_DROP} piles; write at most ${maxCount} or raise the item's Stack`,
        );
      }
      if (!row.failed)
        layer.append(`${monster} ${tid}`, row.place.line, { place: row.place, order: order++, monster, drop });
    }
  });
  return [...rowsByPair.values()].flat().sort((a, b) => a.order - b.order);
}
