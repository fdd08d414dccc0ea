import { type Content, type ItemStack, MOST_LISTED, type Shop } from './content.ts';
import type { Folders } from './folders.ts';
import { foldName, Row } from './formats/row.ts';
import { readCells } from './formats/tsv.ts';
import { AMOUNT, ID, NATURAL } from './limits.ts';
import type { Problems } from './problems.ts';

/** There is no header (T-SHOP-1), and what the second cell means depends on the tag. */
const POSITIONS = new Map([
  ['tag', 0],
  ['shop id', 1],
  ['item TID', 1],
  ['count', 2],
] as const);
const PADDING = '//';
const IGNORED_TAGS = ['sell', 'buy', 'buyother'];

export function readShops(folders: Folders, items: Content['items']): Map<number, Shop> {
  return folders.merge<number, Shop>('npctradelist', (file, layer) => {
    let openEntries: ItemStack[] | undefined;
    for (const { line, cells } of readCells(file)) {
      const unpadded = cells.map((cell) => (cell.trim() === PADDING ? '' : cell));
      if (unpadded.join('').trim() === '') continue;
      const row = new Row(file, line, unpadded, POSITIONS);
      const tag = foldName(row.text('tag'));

      if (tag === 'npc') {
        const id = row.requiredNumber('shop id', NATURAL);
        const entries: ItemStack[] = [];
        layer.put(row, 'shop id', id, () => ({ id, entries }));
        openEntries = entries;
      } else if (tag === 'item') {
        if (openEntries) addEntry(openEntries, row, items, file.problems);
        else row.reject('tag', 'no shop is open here; put an Npc line above it');
      } else if (tag === 'end') {
        openEntries = undefined;
      } else if (!IGNORED_TAGS.includes(tag)) {
        row.reject('tag', 'start the line with Npc, Item, Sell, Buy, BuyOther or -End, and put tabs between its cells');
      }
    }
  });
}

function addEntry(
  entries: ItemStack[],
  row: Row<'tag' | 'shop id' | 'item TID' | 'count'>,
  items: Content['items'],
  problems: Problems,
): void {
  const tid = row.requiredNumber('item TID', ID);
  const count = row.number('count', AMOUNT) || 1;
  if (row.failed) return;
  const item = items.get(tid);
  const tally = (kind: string): void => problems.tally(row.place, kind, `item ${tid}`);

  if (!item) return tally('shop entries that are not in itemdatatable, left out');
  if (item.buyPrice === 0) return tally('shop entries with no NPC Price, left out'); // T-SHOP-3
  if (entries.length >= MOST_LISTED) tally(`shop entries past the ${MOST_LISTED} that a shop can list`);
  if (count > item.stack) tally('shop entries whose count is above the Stack of the item, too many to buy at once');
  if (item.sellPrice > item.buyPrice)
    tally('shop entries whose PC Price is above their NPC Price, endless gold if an NPC offers them');
  entries.push({ tid, count });
}
