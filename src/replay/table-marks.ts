import { createHash } from 'node:crypto';
import type { Content } from '../tables/content.ts';
import { hashOfMap } from '../tables/maps/hash.ts';

const TABLES_OF: Readonly<Record<keyof Content, string>> = {
  characters: 'characterdatatable or charactertemplatepublic',
  items: 'itemdatatable',
  growth: 'growupfactor',
  expToLeave: 'levelupexp',
  spawnPoints: 'spawndatatable or spawninstancetable',
  npcs: 'npc',
  shops: 'npctradelist',
  lootGroups: 'groupdroprate',
  rankShares: 'droprankrate',
  ownDrops: 'itemdroptable',
  skills: 'skilltemplate, skillspec or skillconst',
  monsterAi: 'aidatatable',
  quests: 'questtemplate or questgroup',
  map: 'node_data or maps',
  portals: 'portalobjects, teleportpoint, teleportfee or regionglossary',
  resurrectionPoints: 'bindingobjects or regionglossary',
};
const PARTS = Object.keys(TABLES_OF) as (keyof typeof TABLES_OF)[];

/** Hashes of the parsed tables, so that saving a file with other line endings does not change them. */
export type TableHashes = Readonly<Record<string, string>>;

export function tableHashesOf(content: Content): TableHashes {
  const hashOf = (part: Iterable<unknown>): string =>
    createHash('sha256')
      .update(JSON.stringify([...part]))
      .digest('hex')
      .slice(0, 16);
  const parts = { ...content, map: content.map ? [hashOfMap(content.map)] : [] };
  return Object.fromEntries(PARTS.map((part) => [part, hashOf(parts[part])]));
}

/** Returns each hash with the name of the table that it covers. */
export function namedTableHashesOf(content: Content): [name: string, hash: string][] {
  const hashes = tableHashesOf(content);
  return PARTS.map((part) => [TABLES_OF[part], hashes[part]]);
}

export function tablesThatDiffer(content: Content, recorded: TableHashes): string[] {
  const own = tableHashesOf(content);
  return PARTS.filter((part) => part in recorded && own[part] !== recorded[part]).map((part) => TABLES_OF[part]);
}

export const nameOfTable = (part: keyof Content): string => TABLES_OF[part];
