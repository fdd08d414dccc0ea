// The game's regions, their English names, and their resurrection points.
import type { Region } from './content.ts';
import type { Folders } from './folders.ts';
import { isFilled } from './formats/cells.ts';
import { headingOf, readSections, rowOf } from './formats/ini.ts';
import { Row } from './formats/row.ts';
import { checkWidth, openSheet, readCells } from './formats/sheet.ts';
import { CODE, ID, NATURAL, type Range } from './limits.ts';
import type { ResurrectionPoint } from './portal.ts';
import { quote } from './problems.ts';

/** English names, by the names that the other tables use. */
export type Glossary = ReadonlyMap<string, string>;

const GLOSSARY_COLUMNS = new Map([
  ['name', 0],
  ['English name', 1],
] as const);
const REGION_KEYS = ['Name', 'Type'] as const;
const BINDING_COLUMNS = {
  required: ['ObjectID', 'Position', 'BindingType', 'TownName'],
  optional: ['CharRaceType'],
} as const;

/** A tile has 16 bits for it. */
const REGION_NUMBER: Range = { min: 0, max: 0xffff };
/** Of a region's `Type`. Both are clear in a safe one. */
const PERIL_BITS = 0b1100;
const RESURRECTION = 1;
/** Both ends are -1, which means any race (T-TRAVEL-3). */
const RACE: Range = { min: -1, max: 2 ** 32 - 1 };

/** The table has no header. */
export function readGlossary(folders: Folders): Glossary {
  return folders.merge<string, string>('regionglossary', (file, layer) => {
    const sheet = openSheet(file, (top) => top.filter(({ cells }) => cells.filter(isFilled).length === 2).length);
    for (const { line, cells } of readCells(sheet)) {
      checkWidth(sheet, { line, cells: cells.slice(0, cells.findLastIndex(isFilled) + 1) }, GLOSSARY_COLUMNS.size);
      const row = new Row(sheet, line, cells, GLOSSARY_COLUMNS);
      const [name, english] = [row.name('name'), row.name('English name')];
      if (name && english) layer.put(row, 'name', name, () => english);
      else file.problems.tally(row.place, 'glossary rows that lack one of two names, skipped', quote(name || english));
    }
  });
}

/** By the number that the tiles of `node_data` have. */
export function readRegions(folders: Folders, glossary: Glossary): Map<number, Region> {
  return folders.merge<number, Region>('regiontemplate', (file, layer) => {
    for (const section of readSections(file, REGION_KEYS)) {
      const heading = headingOf(file, section);
      const number = heading.requiredNumber('section', REGION_NUMBER);
      layer.put(heading, 'section', number, () => {
        const row = rowOf(file, section.line, section.pairs, REGION_KEYS);
        const name = row.name('Name') || `#${number}`;
        return { name: glossary.get(name) ?? name, isSafe: (row.number('Type', NATURAL) & PERIL_BITS) === 0 };
      });
    }
  });
}

export function readResurrectionPoints(
  folders: Folders,
  glossary: Glossary,
  regions: readonly Region[],
): ResurrectionPoint[] {
  const names = new Set(regions.map(({ name }) => name));
  const points = folders.mergeById('bindingobjects', BINDING_COLUMNS, ['ObjectID', ID], (row) => {
    if (row.requiredNumber('BindingType', CODE) !== RESURRECTION) return [];
    const [town, race] = [row.name('TownName'), row.number('CharRaceType', RACE)];
    const region = glossary.get(town) ?? town;
    if (names.size > 0 && !names.has(region))
      folders.problems.tally(row.place, 'resurrection points whose TownName is no region, never used', quote(town));
    const isForAny = race === RACE.min || race === RACE.max;
    return [folders.placed({ region, race: isForAny ? 0 : race, position: row.point('Position') }, row.place)];
  });
  return [...points.values()].flat();
}
