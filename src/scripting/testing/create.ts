import type { Content } from '../../tables/content.ts';
import { loadContent, STARTER_CONTENT } from '../../tables/load.ts';
import type { TableSettings } from '../../tables/settings.ts';
import { ArenaWorld } from './arena.ts';
import type { Arena, ArenaOptions } from './types.ts';

/** Tables do not change while tests run, and reading them takes longer than most tests. */
const tablesRead = new Map<string, Content>();

function tablesIn(folders: readonly string[]): Content {
  const key = JSON.stringify(folders);
  const known = tablesRead.get(key);
  if (known) return known;
  // `aushard behaviour test` says here how the project reads them.
  const settings = JSON.parse(process.env.ARENA_TABLE_SETTINGS ?? 'null') as TableSettings | null;
  const { content, errors } = loadContent(folders, settings ?? undefined);
  if (errors.length > 0) throw new Error(`${errors[0].file}:${errors[0].line}: ${errors[0].message}`);
  tablesRead.set(key, content);
  return content;
}

/** A small world for trying scripts in. */
export function createArena(options: ArenaOptions = {}): Arena {
  // `aushard behaviour test` names the project's tables here.
  const fallback = JSON.parse(process.env.ARENA_CONTENT ?? 'null') as string[] | null;
  return new ArenaWorld(tablesIn(options.content ?? fallback ?? [STARTER_CONTENT]), options);
}
