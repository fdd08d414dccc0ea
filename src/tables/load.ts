import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readCharacters } from './characters.ts';
import { type Content, PLAYABLE_TIDS } from './content.ts';
import { Folders } from './folders.ts';
import { readExperience, readGrowth } from './growth.ts';
import { readItems } from './items.ts';
import { readLootGroups, readOwnDrops, readRankShares } from './loot.ts';
import { readMap } from './maps/index.ts';
import { readMonsterAi } from './monster-ai.ts';
import { readNpcs } from './npcs.ts';
import type { Origins } from './origins.ts';
import { readPortals } from './portals.ts';
import { type Problem, Problems } from './problems.ts';
import { readQuests } from './quests.ts';
import { readGlossary, readRegions, readResurrectionPoints } from './regions.ts';
import { DEFAULT_TABLE_SETTINGS, type TableSettings } from './settings.ts';
import { readShops } from './shops.ts';
import { readSkills } from './skills.ts';
import { readSpawnPoints } from './spawns.ts';

export type { Problem };

export interface LoadResult {
  /** Incomplete, and must not be played on, when there are errors. */
  content: Content;
  warnings: Problem[];
  errors: Problem[];
  origins: Origins;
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
export function loadContent(
  folderPaths: readonly string[],
  settings: TableSettings = DEFAULT_TABLE_SETTINGS,
): LoadResult {
  const problems = new Problems();
  const folders = new Folders(folderPaths, settings, problems);

  // Each table is read from every folder before those that refer to it, so references can cross folders.
  const lootGroups = readLootGroups(folders);
  const rankShares = readRankShares(folders);
  const items = readItems(folders, lootGroups);
  const growth = readGrowth(folders);
  const characters = readCharacters(folders, { items, growth, rankShares });
  const shops = readShops(folders, items);
  const skills = readSkills(folders);
  const glossary = readGlossary(folders);
  const regions = readRegions(folders, glossary);
  const spawnPoints = readSpawnPoints(folders, characters);
  const map = readMap(folderPaths, { spawnPoints, regions }, settings, problems);
  const content: Omit<Content, 'quests'> = {
    characters,
    items,
    growth,
    expToLeave: readExperience(folders),
    spawnPoints,
    npcs: readNpcs(folders, { characters, shops }),
    shops,
    lootGroups,
    rankShares,
    ownDrops: readOwnDrops(folders, { characters, items }),
    skills,
    monsterAi: readMonsterAi(folders, { characters, skills }),
    map,
    portals: readPortals(folders, glossary),
    resurrectionPoints: readResurrectionPoints(folders, glossary, [
      ...regions.values(),
      ...(map?.regions.values() ?? []),
    ]),
  };
  const quests = readQuests(folders, content);

  checkEssentials(content, folders);
  return {
    content: { ...content, quests },
    warnings: problems.warnings(),
    errors: problems.errors(),
    origins: folders,
  };
}

function checkEssentials({ characters, expToLeave }: Omit<Content, 'quests'>, folders: Folders): void {
  // A table that could not be read is empty too, and has been reported already.
  if (folders.isUnread('characterdatatable')) return;
  const { problems } = folders;
  const place = folders.placeOfTable('characterdatatable');
  if (folders.pathsOf('characterdatatable').length === 0) {
    problems.error(place, 'this table is missing; add it, or name a folder that has it before this one');
  } else if (characters.size === 0) {
    problems.error(place, 'this table has no rows; write a header line and at least one template');
  } else if (!PLAYABLE_TIDS.some((tid) => characters.has(tid))) {
    problems.warn(place, `nobody can create a character; add one of the TIDs ${PLAYABLE_TIDS.join(', ')}`);
  } else if (!expToLeave.has(1) && !folders.isUnread('levelupexp')) {
    problems.warn(folders.placeOfTable('levelupexp'), 'nobody can gain a level; add this table with a row for level 1');
  }
}
