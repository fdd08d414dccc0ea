import { Random, seedFromText } from '../../src/base/random.ts';
import { FirstId } from '../../src/contracts/characters.ts';
import { isHome, placedAt } from '../../src/engine/spawn-counts.ts';
import type { World } from '../../src/engine/world.ts';
import { MAX_ZONES } from '../../src/settings/areas.ts';
import type { Point, SpawnPoint } from '../../src/tables/content.ts';
import { scatterAmong } from '../movement/scatter.ts';
import { onGround } from './heights.ts';
import { addMonster, MIN_RESPAWN_MS, newMonsterId } from './monsters.ts';
import { addNpc } from './npcs.ts';

interface Placement {
  readonly id: number;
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
  for (const placement of drawHomes(world).sort((a, b) => a.cell - b.cell)) {
    lastPlaced.set(placement.point, placeMonster(world, placement, lastPlaced.get(placement.point)));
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
function drawHomes(world: World): Placement[] {
  const placements: Placement[] = [];
  const timesSeen = new Map<string, number>();
  for (const point of world.content.spawnPoints) {
    const key = `${point.name} ${point.position.x} ${point.position.z}`;
    const repeat = timesSeen.get(key) ?? 0;
    timesSeen.set(key, repeat + 1);
    if (!isHome(world, point.position)) {
      world.counts.monsterIds += placedAt(point, world);
      continue;
    }
    const random = new Random(seedFromText(`${key} ${repeat}`));
    const centre = onGround(world.content, point.position);
    for (let left = placedAt(point, world); left > 0; left--) {
      const home = scatterAmong(world.obstacles, random, centre, point.radius, false);
      const cell = world.aoi.nonPlayers.cellAt(home.x, home.z);
      placements.push({ id: newMonsterId(world), point, home, heading: random.below(360), cell });
    }
  }
  return placements;
}

function placeMonster(world: World, { id, point, home, heading }: Placement, mate: number | undefined): number {
  const template = world.content.characters.get(point.tid);
  if (!template) throw new Error(`spawn point ${point.name} has no template ${point.tid}`);
  const respawnMs = Math.max(MIN_RESPAWN_MS, 1_000 * point.respawnSeconds);
  const monster = addMonster(world, { id, template, spawnName: point.name, home, heading, respawnMs }, mate);
  world.aoi.nonPlayers.put(monster);
  return monster;
}
