import type { KnownEntities } from '../../src/contracts/handoff.ts';
import { KnownKey } from '../../src/contracts/handoff.ts';
import { isDrop } from '../../src/engine/entities.ts';
import { levelsLearned } from '../../src/engine/snapshots.ts';
import type { World } from '../../src/engine/world.ts';
import { listedEntries } from '../items/shop.ts';
import { statusesOf } from '../stats/stats.ts';

export function effectKeysOf(world: World, player: number): number[] {
  return statusesOf(world, player).flatMap(({ effect }) =>
    effect.skillTid ? [KnownKey.effects - effect.skillTid] : [],
  );
}

/** What the client of a player in game has, if all that was sent has reached it. */
export function knownTo(world: World, player: number): KnownEntities {
  const { GroundDrop, Identity, Inventory, Social, Trader } = world.components;
  const known = new Map<number, number>([
    [KnownKey.map, 0],
    [KnownKey.self, 0],
    [KnownKey.skills, levelsLearned(world, player)],
  ]);
  for (const entity of world.aoi.viewOf(player)) {
    if (isDrop(world, entity)) known.set(-Identity.id[entity], GroundDrop.ownerId[entity]);
    else known.set(Identity.id[entity], 0);
  }
  for (const key of [...(Social.farMembers[player]?.keys() ?? []), ...effectKeysOf(world, player)]) known.set(key, 0);
  for (const { liveId } of Inventory.items[player]) known.set(-liveId, Identity.id[player]);
  for (const { id } of listedEntries(world, player)) known.set(-id, Inventory.listedNpcId[player]);
  if (Social.party[player]) known.set(KnownKey.party, Social.party[player].id);
  if (Trader.traders.has(player)) known.set(KnownKey.trade, 0);
  return known;
}
