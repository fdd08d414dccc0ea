import { createHash } from 'node:crypto';
import { type Content, NpcFunction, type NpcPlacement } from '../../tables/content.ts';

const TABLES_OF: Readonly<Record<keyof Content | 'guildDesks', string>> = {
  characters: 'characterdatatable or charactertemplatepublic',
  items: 'itemdatatable',
  growth: 'growupfactor',
  expToLeave: 'levelupexp',
  spawnPoints: 'spawndatatable or spawninstancetable',
  npcs: 'npc',
  guildDesks: 'npc',
  shops: 'npctradelist',
  lootGroups: 'groupdroprate',
  rankShares: 'droprankrate',
  ownDrops: 'itemdroptable',
};
const PARTS = Object.keys(TABLES_OF) as (keyof typeof TABLES_OF)[];

/** Hashes of what the tables mean, so that a file saved again with other line ends is still the same table. */
export type TableMarks = Readonly<Record<string, string>>;

const isDesk = (offer: NpcPlacement['functions'][number]): boolean => offer.function === NpcFunction.guild;

export function marksOf(content: Content): TableMarks {
  const markOf = (part: Iterable<unknown>): string =>
    createHash('sha256')
      .update(JSON.stringify([...part]))
      .digest('hex')
      .slice(0, 16);
  // Guild desks are marked apart, because a recording without that mark has no guilds and plays the same with any.
  const parts = {
    ...content,
    npcs: content.npcs.map((npc) => ({ ...npc, functions: npc.functions.filter((offer) => !isDesk(offer)) })),
    guildDesks: content.npcs.map(({ functions }) => functions.some(isDesk)),
  };
  return Object.fromEntries(PARTS.map((part) => [part, markOf(parts[part])]));
}

/** By the tables' own names. */
export function namedMarksOf(content: Content): [name: string, mark: string][] {
  const marks = marksOf(content);
  const markOf = (name: string): string =>
    PARTS.flatMap((part) => (TABLES_OF[part] === name ? marks[part] : [])).join();
  return [...new Set(Object.values(TABLES_OF))].map((name) => [name, markOf(name)]);
}

export function tablesThatDiffer(content: Content, marks: TableMarks): string[] {
  const own = marksOf(content);
  const recorded: TableMarks = { guildDesks: own.guildDesks, ...marks };
  return [...new Set(PARTS.filter((part) => own[part] !== recorded[part]).map((part) => TABLES_OF[part]))];
}
