// A player's gold and items are locked while the realm edits them in the store (R-GM-18).

import type { OrderFailure, PlayerOrder } from '../../src/contracts/orders.ts';
import { hasComponent, markUnsaved } from '../../src/engine/entities.ts';
import { Plain } from '../../src/engine/events.ts';
import type { World } from '../../src/engine/world.ts';
import { cancelTrade } from '../trade/trades.ts';
import { applyGear } from './equip.ts';
import { isLocked, newLiveId } from './inventory.ts';

export function lockInventory(world: World, player: number, lock: string): OrderFailure | undefined {
  if (isLocked(world, player) || hasComponent(world, player, 'Handoff')) return 'absent';
  cancelTrade(world, player, 'a GM is changing a bag');
  world.components.Inventory.lock[player] = lock;
  markUnsaved(world, player);
  return undefined;
}

/** An unlock that was sent while the player was between zones is lost. Its save makes the realm send another. */
export function saveIfLocked(world: World, player: number): void {
  if (isLocked(world, player)) markUnsaved(world, player);
}

/** Takes over what the store holds, and shows the difference. The realm has written its ledger entries. */
export function unlockInventory(world: World, player: number, stored: PlayerOrder & { kind: 'unlock' }): void {
  const { Inventory, Journal, Player } = world.components;
  const { events } = world;
  if (Inventory.lock[player] !== stored.lock) return;
  Inventory.lock[player] = undefined;
  const before = Inventory.items[player];
  const removed = before.filter(({ id }) => !stored.items.some((item) => item.id === id));
  for (const item of removed) {
    events.toSelf(player, { kind: 'itemRemoved', item: { ...item, count: 0 } });
    if (item.worn) events.toWatchers(player, { kind: 'itemRemoved', item });
  }
  Inventory.items[player] = stored.items.map((one) => {
    const old = before.find(({ id }) => id === one.id);
    const item = { liveId: old?.liveId ?? newLiveId(world), ...one };
    if (item.count !== old?.count) events.toSelf(player, { kind: old ? 'itemChanged' : 'itemAdded', item });
    return item;
  });
  if (removed.some(({ worn }) => worn)) applyGear(world, player);
  if (Player.gold[player] !== stored.gold) events.toSelf(player, Plain.goldChanged);
  Player.gold[player] = stored.gold;
  if (!world.questBook.isEmpty) Journal.stale.add(player);
  markUnsaved(world, player);
}
