import type { GrowthRow } from './content.ts';
import type { Folders } from './folders.ts';
import { type CellLine, isFilled, SEPARATOR_NAMES } from './formats/cells.ts';
import { holdsNumber } from './formats/numbers.ts';
import { Row } from './formats/row.ts';
import { checkWidth, openSheet, readCells, type Sheet, topOf } from './formats/sheet.ts';
import { AMOUNT, COUNT, ID, STAT } from './limits.ts';
import { quote } from './problems.ts';

/** The default column order, which differs from the character table's (T-GROW-1). */
const COLUMNS = ['LV', 'STR', 'DEX', 'CON', 'WIS', 'INT', 'CHA', 'HP', 'MP', 'SP', 'AC'] as const;
type Column = (typeof COLUMNS)[number];

const USUAL_POSITIONS = new Map(COLUMNS.map((column, position) => [column, position]));
const BLOCK_LINE = new Map([['block TID', 0] as const]);

interface Block {
  readonly opening: CellLine;
  readonly lines: CellLine[];
}

export function readGrowth(folders: Folders): Map<number, GrowthRow[]> {
  const growth = folders.merge<number, GrowthRow[]>('growupfactor', (file, layer) => {
    const sheet = openSheet(file, (top) => top.flatMap(({ cells }) => cells).filter(holdsNumber).length);
    for (const block of splitBlocks(sheet)) {
      const opening = new Row(sheet, block.opening.line, block.opening.cells, BLOCK_LINE);
      layer.put(opening, 'block TID', opening.requiredNumber('block TID', ID), () => {
        const levels = readLevels(sheet, block);
        if (levels.length === 0 && !opening.failed) opening.reject('block TID', 'add a row for level 1 below it');
        return levels;
      });
    }
  });
  return new Map([...growth].filter(([, levels]) => levels.length > 0));
}

export function readExperience(folders: Folders): Map<number, number> {
  const columns = { required: ['level', 'exp'], optional: [] } as const;
  return folders.mergeById('levelupexp', columns, ['level', ID], (row) => row.requiredNumber('exp', ID));
}

function splitBlocks(sheet: Sheet): Block[] {
  const blocks: Block[] = [];
  for (const line of readCells(sheet, firstLineOf(sheet))) {
    const place = { file: sheet.path, line: line.line };
    const [first, second = '', ...rest] = line.cells;
    if (line.cells.length === 1 && /[\t,;]/.test(first) && !holdsNumber(first)) {
      const name = SEPARATOR_NAMES[sheet.separator];
      sheet.problems.error(place, `${quote(first)} is one cell; put ${name}s between its cells, as in the other lines`);
      continue;
    }
    const filled = line.cells.filter(isFilled);
    if (blocks.at(-1)?.lines.length === 0 && isCaption(line)) continue;
    // The first cell alone cannot distinguish the Archer's block, TID 1, from a row for level 1 (T-GROW-2).
    if (!isFilled(second) && !rest.some(holdsNumber)) {
      blocks.push({ opening: line, lines: [] });
    } else if (filled.length === 1 && holdsNumber(filled[0])) {
      // If the user moved the sheet's first column, the TID moved with it.
      blocks.push({ opening: { ...line, cells: line.cells.with(0, filled[0]) }, lines: [] });
    } else if (blocks.length > 0) {
      blocks[blocks.length - 1].lines.push(line);
    } else {
      const message = 'this line belongs to no block; put a line above it that holds only a template TID';
      sheet.problems.error(place, message);
    }
  }
  return blocks;
}

function isCaption({ cells }: CellLine): boolean {
  return !cells.some((cell) => holdsNumber(cell) || isColumn(nameOf(cell)));
}

/** Returns the first line below any title. A header is not skipped as a title, because it sets the column order. */
function firstLineOf(sheet: Sheet): number {
  const isTitle = ({ cells }: CellLine): boolean =>
    !holdsNumber(cells.find(isFilled) ?? '') &&
    cells.filter((cell) => holdsNumber(cell) || isColumn(nameOf(cell))).length < 2;
  return topOf(sheet).find((line) => !isTitle(line))?.line ?? 1;
}

function readLevels(sheet: Sheet, { opening, lines }: Block): GrowthRow[] {
  const header = lines.length > 0 && !lines[0].cells.some(holdsNumber) ? lines[0] : undefined;
  const positions = header ? findColumns(header) : USUAL_POSITIONS;
  if (header) checkHeader(sheet, header, positions);
  // A spreadsheet pads the opening line to the width of the sheet.
  const width = Math.max((header?.cells ?? COLUMNS).length, opening.cells.length);
  let expectedLevel = 1;
  return lines.slice(header ? 1 : 0).map(({ line, cells }) => {
    checkWidth(sheet, { line, cells }, width);
    const row = new Row(sheet, line, cells, positions);
    const level = row.requiredNumber('LV', ID);
    if (row.failed) {
      expectedLevel++;
    } else {
      if (level !== expectedLevel) row.reject('LV', `levels go up from 1 without gaps, so write ${expectedLevel} here`);
      expectedLevel = level + 1;
    }
    return {
      str: row.number('STR', STAT),
      dex: row.number('DEX', STAT),
      con: row.number('CON', STAT),
      wis: row.number('WIS', STAT),
      int: row.number('INT', STAT),
      maxHp: row.requiredNumber('HP', COUNT),
      maxMp: row.number('MP', AMOUNT),
      maxSp: row.number('SP', AMOUNT),
      defence: row.number('AC', STAT),
    };
  });
}

/** Headers are partly Korean, so a column that is not found by name takes its default position, if that is free. */
function findColumns(header: CellLine): Map<Column, number> {
  const names = header.cells.map(nameOf);
  const positions = new Map<Column, number>();
  for (const [column, usual] of USUAL_POSITIONS) {
    if (names.includes(column)) positions.set(column, names.indexOf(column));
    else if (!isColumn(names[usual])) positions.set(column, usual);
  }
  return positions;
}

function checkHeader({ path, problems }: Sheet, header: CellLine, positions: ReadonlyMap<Column, number>): void {
  const place = { file: path, line: header.line };
  const used = COLUMNS.filter((column) => column !== 'CHA');
  const missing = used.filter((column) => !positions.has(column));
  if (missing.length > 0)
    problems.tally(place, 'growth blocks that lack a column, read as 0', `no ${missing.join(', ')}`);

  const names = header.cells.map(nameOf);
  const guessed = used.filter((column) => positions.has(column) && !names.includes(column));
  if (guessed.length > 0 && [...positions].some(([column, at]) => at !== USUAL_POSITIONS.get(column))) {
    const kind = 'growth blocks in another order that do not name a column, read from its usual place';
    problems.tally(place, kind, `no ${guessed.join(', ')}`);
  }
}

function nameOf(headerCell: string): string {
  return headerCell.toUpperCase().replace(/[^A-Z]|MAX/g, '');
}

function isColumn(name: string): boolean {
  return COLUMNS.some((column) => column === name);
}
