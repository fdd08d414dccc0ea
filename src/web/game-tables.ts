import type { Settings } from '../settings/schema.ts';
import type { Content } from '../tables/content.ts';
import { type Asset, assetOf } from './assets.ts';
import type { GameTables, ItemInfo } from './contracts.ts';
import { skillInfoOf } from './skill-tables.ts';

/** Drop rates are the operator's secret. */
const WITHHELD = new Set(['tid', 'lootGroup', 'dropRank', 'dropWeight', 'suitsLevelMin', 'suitsLevelMax']);

/** It holds the map's hash. A world with no terrain has none. */
export const terrainUrlOf = (mapHash: string): string | undefined =>
  mapHash ? `/play/terrain/${mapHash.slice(0, 16)}` : undefined;

export function playTablesOf(content: Content, settings: Settings, terrainUrl: string | undefined): Asset {
  const tables: GameTables = { ...gameTablesOf(content, settings), terrainUrl };
  return assetOf(Buffer.from(JSON.stringify(tables)), 'application/json');
}

export function gameTablesOf(content: Content, settings: Settings): GameTables {
  const isWorthSending = ([name, value]: [string, unknown]): boolean =>
    !WITHHELD.has(name) && (Array.isArray(value) ? value.length > 0 : !!value);
  const items = [...content.items.values()].map((item) => [
    item.tid,
    { name: item.name, ...Object.fromEntries(Object.entries(item).filter(isWorthSending)) },
  ]);
  return {
    worldName: settings['aupacket.world_name'],
    frameKey: settings['aupacket.frame_key'],
    viewRadius: settings['world.view_radius'],
    reconnectSeconds: settings['limits.reconnect_seconds'],
    villages: (['human', 'orc', 'moon_elf', 'dragon_scion'] as const).map((race) => settings[`villages.${race}`]),
    portals: [...content.portals.values()].map(({ label, position }) => ({ label, position })),
    items: Object.fromEntries(items) as Record<number, ItemInfo>,
    skills: Object.fromEntries([...content.skills].map(([tid, skill]) => [tid, skillInfoOf(skill)])),
    harmless: [...content.characters.values()].filter(({ attackable }) => !attackable).map(({ tid }) => tid),
    expToLeave: Object.fromEntries(content.expToLeave),
  };
}
