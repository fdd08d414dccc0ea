import type { Folders } from './folders.ts';
import { type CellLine, isFilled } from './formats/cells.ts';
import { holdsNumber } from './formats/numbers.ts';
import { Row } from './formats/row.ts';
import { checkWidth, openSheet, readCells, topOf } from './formats/sheet.ts';
import { NATURAL } from './limits.ts';
import type { Place } from './problems.ts';

/** The quests of the NPCs that have this `QuestGroupID`. */
export interface QuestGroup {
  readonly id: number;
  readonly place: Place;
  readonly given: readonly number[];
  readonly received: readonly number[];
}

/** The columns go by position, as the game's file may have no header. The second is only a label. */
const POSITIONS = new Map([
  ['group id', 0],
  ['quests given', 2],
  ['quests received', 3],
] as const);
const WIDTH = 4;

/** Any line above the first such one is a title or a header. */
const isRow = ({ cells: [id, , ...lists] }: CellLine): boolean =>
  holdsNumber(id) || lists.some((list) => /^\s*\d[\d: ]*$/.test(list));

export function readQuestGroups(folders: Folders): QuestGroup[] {
  const groups = folders.merge<number, QuestGroup>('questgroup', (file, layer) => {
    const sheet = openSheet(file, (top) => top.filter(isRow).length);
    const top = topOf(sheet);
    // With no such line, all but a header are read, so that each is reported.
    const first = top.find(isRow)?.line ?? (top[0]?.line ?? 0) + 1;
    const width = Math.max(WIDTH, top.findLast(({ line }) => line < first)?.cells.length ?? 0);
    for (const { line, cells } of readCells(sheet, first)) {
      checkWidth(sheet, { line, cells: cells.slice(0, cells.findLastIndex(isFilled) + 1) }, width);
      const row = new Row(sheet, line, cells, POSITIONS);
      const id = row.requiredNumber('group id', NATURAL);
      const tidsIn = (column: 'quests given' | 'quests received'): number[] =>
        row.list(column, NATURAL, ':').filter((tid) => tid > 0);
      layer.put(row, 'group id', id, () => ({
        id,
        place: row.place,
        given: tidsIn('quests given'),
        received: tidsIn('quests received'),
      }));
    }
  });
  return [...groups.values()];
}
