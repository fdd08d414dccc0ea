import { Kind } from '../components/identity.ts';
import { spawn } from '../src/engine/entities.ts';
import { Random, seedFromText } from '../src/engine/random.ts';
import { placedAt } from '../src/engine/spawn-counts.ts';
import type { World } from '../src/engine/world.ts';
import { FirstId } from '../src/messages/characters.ts';
import { MOST_LISTED, type Point, type SpawnPoint } from '../src/tables/content.ts';
import { addMonster, newMonsterId, SHORTEST_RESPAWN_MS } from './actions/monsters.ts';
import { scatter } from './formulas/scatter.ts';

interface Placement {
  readonly id: number;
  readonly point: SpawnPoint;
  readonly home: Point;
  readonly heading: number;
  readonly cell: number;
}

/** Fills a new world with the tables' NPCs and creatures (R-SPAWN-1). */
export function populate(world: World): void {
  const { Npc } = world.components;
  for (const [index, placement] of world.content.npcs.entries()) {
    const { section, tid, position } = placement;
    const npc = spawn(world, { kind: Kind.npc, id: FirstId.npc + section, tid, position }, [Npc]);
    Npc.placement[npc] = placement;
    Npc.firstEntryId[npc] = FirstId.shopEntry + 1 + index * MOST_LISTED;
    world.views.things.put(npc);
  }
  // In cell order, so that neighbours on the map are neighbours in memory when views are scanned.
  const lastPlaced = new Map<SpawnPoint, number>();
  for (const placement of drawHomes(world).sort((a, b) => a.cell - b.cell)) {
    lastPlaced.set(placement.point, placeMonster(world, placement, lastPlaced.get(placement.point)));
  }
}

/** R-SPAWN-2. Each point has a stream of its own, so neither the world's seed nor other rows move its homes. */
function drawHomes(world: World): Placement[] {
  const placements: Placement[] = [];
  const timesSeen = new Map<string, number>();
  for (const point of world.content.spawnPoints) {
    const key = `${point.name} ${point.position.x} ${point.position.z}`;
    const repeat = timesSeen.get(key) ?? 0;
    timesSeen.set(key, repeat + 1);
    const random = new Random(seedFromText(`${key} ${repeat}`));
    for (let left = placedAt(point, world); left > 0; left--) {
      const home = scatter(random, point.position, point.radius);
      const cell = world.views.things.cellAt(home.x, home.z);
      placements.push({ id: newMonsterId(world), point, home, heading: random.below(360), cell });
    }
  }
  return placements;
}

function placeMonster(world: World, { id, point, home, heading }: Placement, mate: number | undefined): number {
  const template = world.content.characters.get(point.tid);
  if (!template) throw new Error(`spawn point ${point.name} has no template ${point.tid}`);
  const respawnMs = Math.max(SHORTEST_RESPAWN_MS, 1_000 * point.respawnSeconds);
  const monster = addMonster(world, { id, template, spawnName: point.name, home, heading, respawnMs }, mate);
  world.views.things.put(monster);
  return monster;
}
