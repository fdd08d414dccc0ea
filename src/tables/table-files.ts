// Finds the files of a content folder, and reads their bytes.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Place, Problems } from './problems.ts';

/** Each table, with the file extension that the game uses for it. */
export const TABLE_ENDINGS = {
  characterdatatable: '.txt',
  charactertemplatepublic: '.ini',
  growupfactor: '.ini',
  levelupexp: '.ini',
  itemdatatable: '.txt',
  spawndatatable: '.txt',
  spawninstancetable: '.txt',
  npc: '.ini',
  npctradelist: '.txt',
  groupdroprate: '.txt',
  droprankrate: '.txt',
  itemdroptable: '.txt',
  skilltemplate: '.ini',
  skillspec: '.txt',
  skillconst: '.txt',
  skillconst2: '.txt',
  aidatatable: '.txt',
  questtemplate: '.ini',
  questgroup: '.ini',
  portalobjects: '.txt',
  teleportpoint: '.ini',
  teleportfee: '.txt',
  bindingobjects: '.txt',
  regiontemplate: '.ini',
  regionglossary: '.txt',
} as const;

export const NODE_DATA = 'node_data';
export const MAPS_FOLDER = 'maps';

export type TableName = keyof typeof TABLE_ENDINGS;

/** In order of preference (T-GEN-1), except that the last two rank equally. The extension does not imply a format. */
const ENDINGS = [/^\.txt$/, /^\.ini$/, /^\.[ct]sv$/];
const TEXT_ENDING = /\.(txt|ini|[ct]sv)$/i;

/** Returns the path of each table in the folder. Reports an error and returns undefined if it cannot be listed. */
export function findTables(folder: string, maxBytes: number, problems: Problems): Map<TableName, string> | undefined {
  const place = { file: folder, line: 0 };
  let names: string[];
  try {
    names = readdirSync(folder).sort();
  } catch (error) {
    problems.error(place, `cannot open this folder (${reasonOf(error)}); name a folder that holds tables`);
    return undefined;
  }
  const paths = new Map<TableName, string>();
  for (const table of Object.keys(TABLE_ENDINGS) as TableName[]) {
    const path = findTable(folder, names, table, maxBytes, problems);
    if (path !== undefined) paths.set(table, path);
  }
  if (paths.size === 0 && !names.some((name) => ['behaviours', NODE_DATA, MAPS_FOLDER].includes(name.toLowerCase()))) {
    problems.warn(place, 'this folder holds no table; they go directly in it, under names such as npc.ini');
  }
  return paths;
}

/** Returns the file's bytes, or a message that says why it cannot be read. */
export function readBytes(path: string, maxBytes: number): Buffer | string {
  try {
    const stats = statSync(path);
    // Reading a pipe or a device might never end.
    if (!stats.isFile()) return 'this is not a regular file; replace it with a text file';
    if (stats.size <= maxBytes) return readFileSync(path);
    return `${stats.size} bytes is over the limit of ${maxBytes}; raise limits.table_mb, or split it over several folders`;
  } catch (error) {
    return `cannot read this file (${reasonOf(error)}); check that it exists and is readable`;
  }
}

function findTable(
  folder: string,
  names: readonly string[],
  table: TableName,
  maxBytes: number,
  problems: Problems,
): string | undefined {
  const placeOf = (name: string): Place => ({ file: join(folder, name), line: 0 });
  const endingOf = (name: string): string => name.slice(table.length).toLowerCase();
  const related = names.filter(
    (name) => name.toLowerCase().startsWith(table) && /^[^a-z]/.test(endingOf(name)) && !isAnotherTable(name, table),
  );
  const byPreference = ENDINGS.map((ending) => related.filter((name) => ending.test(endingOf(name))));
  const [chosen, ...equals] = byPreference.find((found) => found.length > 0) ?? [];
  if (chosen === undefined) {
    const advice = `save it as plain text named ${table}.txt, .ini, .csv or .tsv`;
    if (related.length > 0) problems.warn(placeOf(related[0]), `this file is not read; ${advice}`);
    return undefined;
  }

  const path = join(folder, chosen);
  // Save As leaves npc.csv or npc.txt.csv beside the file that it came from, and the edits are in the new one.
  for (const duplicate of related.filter(
    (name) => name !== chosen && name[table.length] === '.' && TEXT_ENDING.test(name),
  )) {
    if (equals.includes(duplicate)) {
      problems.error(placeOf(duplicate), `${chosen} is the same table; keep only one`);
    } else if (!areCopies(path, join(folder, duplicate), maxBytes)) {
      problems.warn(placeOf(duplicate), `this file is not read, because ${chosen} is the same table; keep only one`);
    }
  }
  return path;
}

/** `skillconst2.txt` is no misnamed `skillconst`. */
function isAnotherTable(name: string, table: TableName): boolean {
  return Object.keys(TABLE_ENDINGS).some(
    (other) => other.length > table.length && name.toLowerCase().startsWith(`${other}.`),
  );
}

function areCopies(path: string, otherPath: string, maxBytes: number): boolean {
  const [bytes, other] = [readBytes(path, maxBytes), readBytes(otherPath, maxBytes)];
  return typeof bytes !== 'string' && typeof other !== 'string' && bytes.equals(other);
}

export function reasonOf(error: unknown): string {
  const code = (error as NodeJS.ErrnoException).code ?? String(error);
  const reasons: Record<string, string> = {
    ENOENT: 'it does not exist',
    ENOTDIR: 'it is a file',
    EACCES: 'permission denied',
  };
  return reasons[code] ?? code;
}
