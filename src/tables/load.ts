import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readCharacters } from './characters.ts';
import { type Content, PLAYABLE_TIDS } from './content.ts';
import { Folders } from './folders.ts';
import { readExperience, readGrowth } from './growth.ts';
import { readItems } from './items.ts';
import { readLootGroups, readOwnDrops, readRankShares } from './loot.ts';
import { readNpcs } from './npcs.ts';
import { type Problem, Problems } from './problems.ts';
import { readShops } from './shops.ts';
import { readSpawnPoints } from './spawns.ts';

export type { Problem };

export interface LoadResult {
  /** Not fit to play on when there are errors. */
  content: Content;
  warnings: Problem[];
  errors: Problem[];
}

// The package's root when run from source, but its dist/ once compiled.
const aboveSrc = fileURLToPath(new URL('../..', import.meta.url));

/** The absolute path of the starter world. */
export const STARTER_CONTENT: string = join(
  aboveSrc,
  existsSync(join(aboveSrc, 'package.json')) ? '.' : '..',
  'content',
);

/** Reads folders of tables, each adding to and overriding those before it. Bad input is reported, never thrown. */
export function loadContent(folderPaths: readonly string[]): LoadResult {
  const problems = new Problems();
  const folders = new Folders(folderPaths, problems);

  // Each table is read from every folder before those that refer to it, so references can cross folders.
  const lootGroups = readLootGroups(folders);
  const rankShares = readRankShares(folders);
  const items = readItems(folders, lootGroups);
  const growth = readGrowth(folders);
  const characters = readCharacters(folders, { items, growth, rankShares });
  const shops = readShops(folders, items);
  const content: Content = {
    characters,
    items,
    growth,
    expToLeave: readExperience(folders),
    spawnPoints: readSpawnPoints(folders, characters),
    npcs: readNpcs(folders, { characters, shops }),
    shops,
    lootGroups,
    rankShares,
    ownDrops: readOwnDrops(folders, { characters, items }),
  };

  if (folders.complete) checkEssentials(content, folders, folderPaths[0] ?? '');
  return { content, warnings: problems.warnings(), errors: problems.errors() };
}

function checkEssentials({ characters, expToLeave }: Content, folders: Folders, baseFolder: string): void {
  const { problems } = folders;
  const characterTable = folders.pathsOf('characterdatatable').at(-1);
  if (characterTable === undefined) {
    const message = 'this table is missing; add it, or name a folder that has it before this one';
    problems.error({ file: join(baseFolder, 'characterdatatable.txt'), line: 0 }, message);
    return;
  }
  // A table that could not be read is empty too, and has been reported already.
  if (problems.errors().length > 0) return;

  const place = { file: characterTable, line: 0 };
  if (characters.size === 0) {
    problems.error(place, 'this table has no rows; write a header line and at least one template');
  } else if (!PLAYABLE_TIDS.some((tid) => characters.has(tid))) {
    problems.warn(place, `nobody can create a character; add one of the TIDs ${PLAYABLE_TIDS.join(', ')}`);
  } else if (!expToLeave.has(1)) {
    const file = folders.pathsOf('levelupexp').at(-1) ?? join(baseFolder, 'levelupexp.ini');
    problems.warn({ file, line: 0 }, 'nobody can gain a level; add this table with a row for level 1');
  }
}
