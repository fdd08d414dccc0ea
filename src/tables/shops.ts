import { type Content, type ItemStack, MAX_LISTED, type Shop } from './content.ts';
import type { Folders } from './folders.ts';
import { type CellLine, isFilled } from './formats/cells.ts';
import { holdsNumber } from './formats/numbers.ts';
import { foldName, Row } from './formats/row.ts';
import { openSheet, readCells, type Sheet, topOf } from './formats/sheet.ts';
import { AMOUNT, ID, NATURAL } from './limits.ts';
import { quote } from './problems.ts';

/** There is no header (T-SHOP-1), and what the second cell means depends on the tag. */
const POSITIONS = new Map([
  ['tag', 0],
  ['shop id', 1],
  ['item TID', 1],
  ['count', 2],
] as const);
const PADDING = '//';
const IGNORED_TAGS = ['sell', 'buy', 'buyother'];
const TAGS = ['npc', 'item', 'end', ...IGNORED_TAGS];
/** Excel takes `-End` for a formula, and saves `#NAME?` in its user's language. */
const FAILED_FORMULA = /^#\S+\?$/;

export function readShops(folders: Folders, items: Content['items']): Map<number, Shop> {
  return folders.merge<number, Shop>('npctradelist', (file, layer) => {
    const sheet = openSheet(file, (top) => top.filter(isTagged).length);
    let openEntries: ItemStack[] | undefined;
    for (const { line, cells } of readCells(sheet, firstLineOf(sheet))) {
      const unpadded = cells.map((cell) => (cell.trim() === PADDING ? '' : cell));
      if (unpadded.join('').trim() === '') continue;
      const row = new Row(sheet, line, unpadded, POSITIONS);
      const tag = tagOf(unpadded);

      if (tag === 'npc') {
        const id = row.requiredNumber('shop id', NATURAL);
        const entries: ItemStack[] = [];
        layer.put(row, 'shop id', id, () => ({ id, entries }));
        openEntries = entries;
      } else if (tag === 'item') {
        if (sheet.separator === ',' && holdsNumber(cells[3] ?? '')) {
          row.reject('count', `${quote(cells[3])} follows it; write the count without a comma`);
        } else if (openEntries) addEntry(openEntries, row, items, folders);
        else row.reject('tag', 'no shop is open here; put an Npc line above it');
      } else if (tag === 'end') {
        openEntries = undefined;
      } else if (!IGNORED_TAGS.includes(tag)) {
        row.reject(
          'tag',
          'start the line with Npc, Item, Sell, Buy, BuyOther or -End, and separate its cells as in the lines above',
        );
      }
    }
  });
}

function tagOf([first, ...rest]: readonly string[]): string {
  return FAILED_FORMULA.test(first.trim()) && !rest.some(isFilled) ? 'end' : foldName(first);
}

function isTagged({ cells }: CellLine): boolean {
  return TAGS.includes(tagOf(cells));
}

/** Returns the first line below any title. A line with a number in the id column is never taken for a title. */
function firstLineOf(sheet: Sheet): number {
  return topOf(sheet).find((line) => isTagged(line) || holdsNumber(line.cells[1] ?? ''))?.line ?? 1;
}

function addEntry(
  entries: ItemStack[],
  row: Row<'tag' | 'shop id' | 'item TID' | 'count'>,
  items: Content['items'],
  folders: Folders,
): void {
  const tid = row.requiredNumber('item TID', ID);
  const count = row.number('count', AMOUNT) || 1;
  if (row.failed) return;
  const item = items.get(tid);
  const tally = (kind: string): void => folders.problems.tally(row.place, kind, `item ${tid}`);

  if (!item) return tally('shop entries that are not in itemdatatable, left out');
  if (item.buyPrice === 0) return tally('shop entries with no NPC Price, left out'); // T-SHOP-3
  if (entries.length >= MAX_LISTED) tally(`shop entries past the ${MAX_LISTED} that a shop can list`);
  if (count > item.stack) tally('shop entries whose count is above the Stack of the item, too many to buy at once');
  if (item.sellPrice > item.buyPrice)
    tally('shop entries whose PC Price is above their NPC Price, endless gold if an NPC offers them');
  entries.push(folders.placed({ tid, count }, row.place));
}
