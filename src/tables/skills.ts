// Joins `skilltemplate`, `skillspec`, `skillconst` and `skillconst2` by the skill's name (T-SKILL-1).

import type { Folders } from './folders.ts';
import { readRows } from './formats/headed.ts';
import { headingOf, readSections, rowOf } from './formats/ini.ts';
import { foldName, type Row } from './formats/row.ts';
import { CODE, type Range } from './limits.ts';
import { type Place, quote } from './problems.ts';
import { MAX_SKILL_TID, NORMAL_ATTACK_TID, type Skill } from './skill.ts';
import { IGNORED_COLUMNS, LEVEL_RANGES, markFactors, NEED_A_MARK, SPEC_RANGES } from './skill-columns.ts';
import { buildSkill, type Values } from './skill-effects.ts';

type Placed = Values & { readonly place: Place };

export function readSkills(folders: Folders): Map<number, Skill> {
  const { problems } = folders;
  const names = readNames(folders);
  const specs = readSpecs(folders);
  const levels = readLevels(folders, 'skillconst', ['name', 'skill_level'], LEVEL_RANGES);
  // No rule reads this table. It only tells which skills have more to them.
  const extras = readLevels(folders, 'skillconst2', ['name2', 'skill_level2'], new Map());

  const skills = new Map<number, Skill>();
  for (const [tid, { name, place }] of names) {
    const spec = specs.get(name);
    if (!spec) problems.tally(place, 'skills that are not in skillspec, skipped', quote(name));
    if (!spec || tid === NORMAL_ATTACK_TID) continue;
    const hasExtras = extras.get(name)?.some(({ hasUnread }) => hasUnread) ?? false;
    skills.set(tid, folders.placed(buildSkill(tid, name, spec, levels.get(name) ?? [], hasExtras), spec.place));
  }

  const known = new Set([...names.values()].map(({ name }) => name));
  for (const [name, { place }] of [...specs, ...[...levels].map(([key, [first]]) => [key, first] as const)])
    if (!known.has(name)) problems.tally(place, 'skill rows whose name is not in skilltemplate, skipped', quote(name));
  return skills;
}

function readNames(folders: Folders): Map<number, { name: string; place: Place }> {
  return folders.merge('skilltemplate', (file, layer) => {
    for (const section of readSections(file, ['Name'])) {
      const heading = headingOf(file, section);
      layer.put(heading, 'section', heading.requiredNumber('section', { min: 1, max: MAX_SKILL_TID }), () => {
        const row = rowOf(file, section.line, section.pairs, ['Name']);
        if (row.text('Name') === '') row.reject('Name', 'write the name that skillspec and skillconst give the skill');
        return { name: row.name('Name'), place: row.place };
      });
    }
  });
}

function readSpecs(folders: Folders): Map<string, Placed> {
  const columns = {
    required: ['name', 'attribute'],
    optional: [...SPEC_RANGES.keys()].filter((name) => name !== 'attribute'),
    // The game's own first header is in Korean.
    rename: (header: readonly string[]) =>
      header.some((name) => foldName(name) === 'name') ? header : ['name', ...header.slice(1)],
  };
  return folders.merge('skillspec', (file, layer) => {
    for (const row of readRows(file, columns)) {
      if (row.text('name') === '') row.reject('name', "write the skill's Name from skilltemplate");
      layer.put(row, 'name', row.name('name'), () => valuesOf(row, SPEC_RANGES));
    }
  });
}

function readLevels(
  folders: Folders,
  table: 'skillconst' | 'skillconst2',
  [nameColumn, levelColumn]: [string, string],
  ranges: ReadonlyMap<string, Range>,
): Map<string, Placed[]> {
  const columns = { required: [nameColumn, levelColumn], optional: [...ranges.keys()], rename: markFactors };
  return folders.merge<string, Placed[]>(table, (file, layer) => {
    const counts = new Map<string, number>();
    let name = '';
    for (const row of readRows(file, columns)) {
      // An empty name continues the skill above.
      name = row.name(nameColumn) || name;
      const level = (counts.get(name) ?? 0) + 1;
      counts.set(name, level);
      if (name === '') row.reject(nameColumn, "write the skill's Name from skilltemplate in its first row");
      else if (row.requiredNumber(levelColumn, CODE) !== level && !row.failed && ranges.size > 0)
        row.reject(levelColumn, `level ${level} of ${quote(name)} belongs here; give the levels in order, from 1`);
      layer.append(name, row.place.line, valuesOf(row, ranges));
    }
  });
}

function valuesOf(row: Row<string>, ranges: ReadonlyMap<string, Range>): Placed {
  const numbers: Record<string, number> = {};
  let hasUnread = false;
  for (const column of row.filledColumns()) {
    const range = ranges.get(column);
    if (range) numbers[column] = row.number(column, range);
    else if (ranges === LEVEL_RANGES && NEED_A_MARK.has(column))
      row.reject(column, 'move this column to the right of FACTOR_POINT for points, or of FACTOR_PERCENT for percent');
    else hasUnread ||= !IGNORED_COLUMNS.has(column);
    if (numbers[column] === 0) delete numbers[column];
  }
  return { numbers, hasUnread, place: row.place };
}
