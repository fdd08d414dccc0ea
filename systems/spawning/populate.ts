import { Random, seedFromText } from '../../src/base/random.ts';
import { FirstId } from '../../src/contracts/characters.ts';
import { isHome, placedAt } from '../../src/engine/spawn-counts.ts';
import type { World } from '../../src/engine/world.ts';
import { MAX_ZONES } from '../../src/settings/areas.ts';
import type { Point, SpawnPoint } from '../../src/tables/content.ts';
import { keyRows } from '../../src/tables/patch.ts';
import { scatterAmong } from '../movement/scatter.ts';
import { onGround } from './heights.ts';
import { addMonster, MIN_RESPAWN_MS, newMonsterId } from './monsters.ts';
import { addNpc } from './npcs.ts';

export interface Placement {
  readonly key: string;
  readonly point: SpawnPoint;
  readonly home: Point;
  readonly heading: number;
  readonly cell: number;
}

/** Fills a new world with the tables' NPCs and creatures (R-SPAWN-1). */
export function populate(world: World): void {
  for (const [index, placement] of world.content.npcs.entries())
    if (isHome(world, placement.position)) world.aoi.nonPlayers.put(addNpc(world, placement, index));
  // In cell order, so that neighbours on the map are neighbours in memory when views are scanned.
  const lastPlaced = new Map<SpawnPoint, number>();
  const placements: (Placement & { id: number })[] = [];
  for (const [key, point] of keyRows(world.content.spawnPoints)) {
    if (!isHome(world, point.position)) world.counts.monsterIds += placedAt(point, world);
    else
      for (const placement of drawHomes(world, `${key}`, point))
        placements.push({ id: newMonsterId(world), ...placement });
  }
  for (const placement of placements.sort((a, b) => a.cell - b.cell)) {
    const monster = placeMonster(world, placement.id, placement, lastPlaced.get(placement.point));
    world.aoi.nonPlayers.put(monster);
    lastPlaced.set(placement.point, monster);
  }
  if (world.area) keepIdsApart(world, world.area.index);
}

const GOLDEN_SHARE = (Math.sqrt(5) - 1) / 2;

/**
 * So that an id means one thing in a whole cluster. Items' live ids go with their owners, and so outlast the world that
 * gave them: each world begins far from where recent ones did.
 */
function keepIdsApart({ counts, epoch }: World, index: number): void {
  counts.monsterIds += index * Math.floor((FirstId.model - FirstId.monster - counts.monsterIds) / MAX_ZONES);
  counts.groundItemsMade = index * Math.floor((FirstId.npc - FirstId.groundItem) / MAX_ZONES);
  counts.liveIds = Math.floor(((epoch * GOLDEN_SHARE) % 1) * FirstId.shopEntry);
}

/** R-SPAWN-2. Each point has a stream of its own, so neither the world's seed nor other rows move its homes. */
export function drawHomes(world: World, key: string, point: SpawnPoint): Placement[] {
  const random = new Random(seedFromText(key));
  const centre = onGround(world.content, point.position);
  return Array.from({ length: placedAt(point, world) }, () => {
    const home = scatterAmong(world.obstacles, random, centre, point.radius, false);
    return { key, point, home, heading: random.below(360), cell: world.aoi.nonPlayers.cellAt(home.x, home.z) };
  });
}

export const respawnMsOf = ({ respawnSeconds }: SpawnPoint): number => Math.max(MIN_RESPAWN_MS, 1_000 * respawnSeconds);

/** Nobody sees it yet. */
export function placeMonster(
  world: World,
  id: number,
  { key, point, home, heading }: Placement,
  mate?: number,
): number {
  const template = world.content.characters.get(point.tid);
  if (!template) throw new Error(`spawn point ${point.name} has no template ${point.tid}`);
  const monster = addMonster(
    world,
    { id, template, spawnName: point.name, home, heading, respawnMs: respawnMsOf(point) },
    mate,
  );
  world.components.Monster.pointKey[monster] = key;
  return monster;
}
