import type { Folders } from './folders.ts';
import { readRows } from './formats/headed.ts';
import { headingOf, readSections, rowOf, type Section } from './formats/ini.ts';
import { foldName } from './formats/row.ts';
import type { TextFile } from './formats/text.ts';
import { AMOUNT, CODE, DISTANCE, ID, MAX_PORTALS, NATURAL, type Range } from './limits.ts';
import type { Portal } from './portal.ts';
import { quote } from './problems.ts';
import type { Glossary } from './regions.ts';

type TeleportPoint = Omit<Portal, 'id' | 'name' | 'label' | 'position' | 'fares'>;

const OBJECT_COLUMNS = { required: ['ObjectID', 'Position', 'PointName'], optional: [] } as const;
const FARE_COLUMNS = { required: ['start_portal', 'finish_portal', 'cost'], optional: [] } as const;
const POINT_KEYS = ['RadiusMin', 'RadiusMax', 'UseType', 'SpecialType', 'RegionType'] as const;

const RADIUS: Range = { ...DISTANCE, fractions: true };
const ARENA = 1;
/** The types from here up belong to sieges. */
const FIRST_CLOSED_TYPE = 2;

export function readPortals(folders: Folders, glossary: Glossary): Map<number, Portal> {
  const { problems } = folders;
  const points = readPoints(folders);
  const fares = readFares(folders, points);
  const objects = folders.mergeById('portalobjects', OBJECT_COLUMNS, ['ObjectID', ID], (row, id) => ({
    id,
    name: row.name('PointName'),
    position: row.point('Position'),
    place: row.place,
  }));

  const byName = new Map<string, Portal>();
  for (const { place, ...object } of objects.values()) {
    const { id, name } = object;
    const point = points.get(name);
    if (!point) {
      if (!folders.isUnread('teleportpoint'))
        problems.tally(place, 'portals whose PointName is not in teleportpoint, skipped', `${id}, ${quote(name)}`);
      continue;
    }
    if (byName.has(name)) problems.tally(place, 'portals that replace an earlier one of the same point', quote(name));
    const portal = { ...object, ...point, label: glossary.get(name) ?? name, fares: fares.get(name) ?? [] };
    byName.set(name, folders.placed(portal, place));
  }
  checkGroups([...byName.values()], folders);
  if (byName.size > MAX_PORTALS) {
    const message = `there are ${byName.size} portals, and the most is ${MAX_PORTALS}; remove some`;
    problems.error(folders.placeOfTable('portalobjects'), message);
  }
  return new Map([...byName.values()].slice(0, MAX_PORTALS).map((portal) => [portal.id, portal]));
}

/** The game's own tables have groups that match none, so only near misses are reported. */
function checkGroups(portals: readonly Portal[], folders: Folders): void {
  const spellings = new Map<string, string>();
  for (const group of new Set(portals.flatMap(({ groups, targetGroups }) => [...groups, ...targetGroups]))) {
    const other = spellings.get(foldName(group));
    spellings.set(foldName(group), group);
    const kind = 'groups that are spelt in two ways, with no route from one to the other';
    if (other) folders.problems.tally(folders.placeOfTable('teleportpoint'), kind, `${quote(other)}, ${quote(group)}`);
  }
}

function readPoints(folders: Folders): Map<string, TeleportPoint> {
  return folders.merge<string, TeleportPoint>('teleportpoint', (file, layer) => {
    for (const section of readSections(file, [...POINT_KEYS, 'Group', 'TargetGroup'])) {
      const heading = headingOf(file, section);
      const name = heading.name('section');
      if (name === '') heading.reject('section', "write the point's name between the brackets");
      layer.put(heading, 'section', name, () => readPoint(file, section));
    }
  });
}

function readPoint(file: TextFile, { line, pairs }: Section): TeleportPoint {
  const row = rowOf(file, line, pairs, POINT_KEYS);
  const [minRadius, maxRadius] = row.span('RadiusMin', 'RadiusMax', RADIUS);
  const namesUnder = (key: string): string[] =>
    pairs
      .filter((pair) => pair.key === foldName(key) && pair.value !== '')
      .map((pair) => rowOf(file, pair.line, [pair], [key]).name(key));
  return {
    minRadius,
    maxRadius,
    groups: namesUnder('Group'),
    targetGroups: namesUnder('TargetGroup'),
    races: row.number('UseType', NATURAL),
    isClosed: row.number('SpecialType', CODE) >= FIRST_CLOSED_TYPE,
    isArena: row.number('RegionType', CODE) === ARENA,
  };
}

/** By the name of the start. */
function readFares(folders: Folders, points: ReadonlyMap<string, TeleportPoint>): Map<string, Portal['fares']> {
  const rows = folders.merge<string, { from: string; to: string; gold: number }>('teleportfee', (file, layer) => {
    for (const row of readRows(file, FARE_COLUMNS)) {
      const [from, to] = [row.name('start_portal'), row.name('finish_portal')];
      const unknown = [from, to].find((name) => !points.has(name));
      if (unknown !== undefined && !folders.isUnread('teleportpoint'))
        file.problems.tally(row.place, 'fares that name a point that is not in teleportpoint, skipped', quote(unknown));
      layer.put(row, 'finish_portal', `${from}\n${to}`, () => ({ from, to, gold: row.number('cost', AMOUNT) }));
    }
  });
  const fares = new Map<string, Portal['fares'][number][]>();
  for (const { from, ...fare } of rows.values()) {
    if (!fares.has(from)) fares.set(from, []);
    fares.get(from)?.push(fare);
  }
  return fares;
}
