import { createHash } from 'node:crypto';
import { query } from 'bitecs';
import { isPlayer } from './entities.ts';
import type { World } from './world.ts';

const ENTITIES_PER_SPOT_CHECK = 512;

/** Equal for two worlds that had the same seed, tables and commands. */
export function stateHash(world: World): string {
  const { Inventory, Monster, Player, Social, Trader } = world.components;
  const hash = createHash('sha256').update(`${world.tick}`).update(world.random.state);
  for (const store of Object.values(world.components)) {
    // A seat is the gateway's choice, and no rule reads it.
    for (const column of Object.values(store))
      if (ArrayBuffer.isView(column) && column !== Player.seat) hash.update(column as Uint8Array);
  }
  for (const timer of Object.values(world.timers)) hash.update(timer.dueAt);
  hash.update(world.views.watchers.length);
  hash.update(JSON.stringify(Monster.threat.filter(Boolean)));
  for (const entity of query(world, [Player])) {
    // Without stored ids, which differ from one start to the next by design.
    hash.update(JSON.stringify(Inventory.items[entity], ['tid', 'count', 'worn', 'slot', 'liveId', 'tradeSlot']));
    hash.update(JSON.stringify([Social.party[entity]?.id, Social.badge[entity]?.guild, Trader.side[entity]]));
  }
  return hash.digest('hex').slice(0, 16);
}

/**
 * A hash cheap enough for every tick: of chance, of how much has just happened, and of a share of the entities, which
 * moves on with the tick.
 */
export function spotCheck(world: World): number {
  const { Identity, Inventory, Player, Position, Stats, Vitals } = world.components;
  const { counts, events } = world;
  let hash = 0;
  const mix = (...values: number[]): void => {
    for (const value of values) hash = Math.imul((hash << 5) ^ (hash >>> 27) ^ value, 0x9e37_79b1);
  };
  mix(world.tick, ...world.random.state, counts.hits, counts.kills, counts.pilesMade, events.audiences.length);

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
