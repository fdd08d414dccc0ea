import { createHash } from 'node:crypto';
import { isPlayer } from './entities.ts';
import type { World } from './world.ts';

const ENTITIES_PER_SPOT_CHECK = 512;

/** Equal for two worlds that had the same seed, tables and commands. */
export function stateHash(world: World): string {
  const hash = createHash('sha256').update(`${world.tick}`).update(world.random.state);
  world.registry.updateHash(hash);
  hash.update(world.aoi.watchers.length);
  return hash.digest('hex').slice(0, 16);
}

/** Cheap enough for every tick: it covers the random state, some counts, and a rotating share of the entities. */
export function spotCheck(world: World): number {
  const { Identity, Inventory, Player, Position, Stats, Vitals } = world.components;
  const { counts, events } = world;
  let hash = 0;
  const mix = (...values: number[]): void => {
    for (const value of values) hash = Math.imul((hash << 5) ^ (hash >>> 27) ^ value, 0x9e37_79b1);
  };
  mix(world.tick, ...world.random.state, counts.hits, counts.kills, counts.groundItemsMade, events.audiences.length);

  const made = world.entityById.size + world.retired.length + world.spareEntities.length;
  const first = 1 + (world.tick % Math.ceil(made / ENTITIES_PER_SPOT_CHECK)) * ENTITIES_PER_SPOT_CHECK;
  for (let entity = first; entity <= made && entity < first + ENTITIES_PER_SPOT_CHECK; entity++) {
    mix(Identity.id[entity], Position.x[entity], Position.z[entity], Vitals.hp[entity], Stats.level[entity]);
    if (!isPlayer(world, entity)) continue;
    mix(Player.exp[entity], Player.gold[entity], Vitals.mp[entity]);
    for (const { tid, count, slot } of Inventory.items[entity] ?? []) mix(tid, count, slot);
  }
  return hash >>> 0;
}
