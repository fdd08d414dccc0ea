// Finds each content folder's `node_data` and Tiled maps, and reads them into one map.
import { readdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { patternOf } from '../../base/glob.ts';
import type { Region, SpawnPoint, WorldMap } from '../content.ts';
import type { Problems } from '../problems.ts';
import type { TableSettings } from '../settings.ts';
import { MAPS_FOLDER, NODE_DATA, reasonOf } from '../table-files.ts';
import { MapDraft } from './draft.ts';
import { readNodeData } from './node-data.ts';
import { readTiledMap } from './tiled-map.ts';

/** In order of preference, for a map that has been exported beside its source. */
const MAP_ENDINGS = ['.tmj', '.json', '.tmx'];

interface References {
  readonly spawnPoints: readonly SpawnPoint[];
  /** By the number that the tiles of `node_data` have. */
  readonly regions: ReadonlyMap<number, Region>;
}

/** Undefined if no folder has any terrain, place or door. */
export function readMap(
  folders: readonly string[],
  { spawnPoints, regions }: References,
  settings: TableSettings,
  problems: Problems,
): WorldMap | undefined {
  const found = folders.map((folder) => findFiles(folder, problems));
  const draft = new MapDraft(found.some(({ nodeData }) => nodeData.length > 0) ? regions : new Map());
  const hasSpawn = (glob: string): boolean => {
    const pattern = patternOf(glob);
    return spawnPoints.some(({ name }) => pattern.test(name));
  };
  const context = { draft, problems, hasSpawn, maxBytes: settings['limits.table_mb'] * 2 ** 20 };
  for (const [index, { nodeData, maps }] of found.entries()) {
    draft.beginFolder();
    for (const file of nodeData) readNodeData(file, draft.terrain, problems);
    const isReplaced = (name: string): boolean => found.slice(index + 1).some((later) => later.maps.has(name));
    for (const [name, file] of maps) if (!isReplaced(name)) readTiledMap(file, context);
  }
  return draft.finish();
}

/** The maps are by name, in lower case and without its ending, in that order. */
function findFiles(folder: string, problems: Problems): { nodeData: string[]; maps: Map<string, string> } {
  const pathsIn = (parent: string): string[] => {
    try {
      const names = readdirSync(parent).filter((name) => !name.startsWith('.'));
      return names.sort().map((name) => join(parent, name));
    } catch (error) {
      // That the content folder cannot be listed has been reported with its tables.
      if (parent !== folder) problems.error({ file: parent, line: 0 }, `cannot open this folder (${reasonOf(error)})`);
      return [];
    }
  };
  const partsOf = (path: string): ReturnType<typeof parse> => parse(path.toLowerCase());
  const paths = pathsIn(folder);
  const named = (name: string): string[] => paths.filter((path) => partsOf(path).base === name);

  const maps = new Map<string, string>();
  const candidates = named(MAPS_FOLDER).flatMap(pathsIn);
  for (const ending of MAP_ENDINGS)
    for (const file of candidates.filter((path) => partsOf(path).ext === ending)) {
      const chosen = maps.get(partsOf(file).name);
      if (!chosen) maps.set(partsOf(file).name, file);
      else problems.warn({ file, line: 0 }, `this file is not read, as ${parse(chosen).base} is; keep only one`);
    }
  for (const file of paths) {
    const { name, ext } = partsOf(file);
    if (['.tmj', '.tmx'].includes(ext))
      problems.warn({ file, line: 0 }, `this file is not read; move it into a folder named ${MAPS_FOLDER}`);
    if (name === NODE_DATA && ext && named(NODE_DATA).length === 0)
      problems.warn({ file, line: 0 }, `this file is not read; name it ${NODE_DATA}, with no ending`);
  }
  return { nodeData: named(NODE_DATA), maps: new Map([...maps].sort(([a], [b]) => (a < b ? -1 : 1))) };
}
