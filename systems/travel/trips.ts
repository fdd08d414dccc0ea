// What portals, scrolls and returns share. A trip is paid for in the tick in which the player leaves, so one that
// another zone refuses costs nothing, and no save has the payment without the new position.

import { OPEN_WORLD } from '../../components/position.ts';
import type { Trip } from '../../components/traveller.ts';
import { instanceOf, isAlive, positionOf } from '../../src/engine/entities.ts';
import type { System } from '../../src/engine/schedule.ts';
import type { World } from '../../src/engine/world.ts';
import type { ItemTemplate } from '../../src/tables/content.ts';
import { tell } from '../chat/speech.ts';
import { isBeyondBorder } from '../handoff/handoff.ts';
import { findItem, setCount, setGold } from '../items/inventory.ts';
import { openPlaceNear } from '../movement/motion.ts';
import { relocate } from '../session/presence.ts';

const COMBAT_MS = 10_000;

export const IN_COMBAT = 'You cannot travel so soon after a fight.';
export const BLOCKED = 'The way is blocked.';

/** Unlike for a logout, a monster that is only closing in does not count. */
export function isFighting(world: World, player: number): boolean {
  return world.now - world.components.Player.lastFightAt[player] < COMBAT_MS;
}

/** The caller has checked the rules. A player who is already waiting for a trip gets the answer to that one. */
export function beginTrip(world: World, player: number, asked: Trip): void {
  const { Traveller } = world.components;
  // A copy, by which its handoff is told from any other to the same place.
  const trip = { ...asked, to: { ...asked.to } };
  if (Traveller.waiting.has(player)) return;
  if (!openPlaceNear(world, trip.to, OPEN_WORLD)) {
    tell(world, player, BLOCKED);
    return refuse(world, player, trip);
  }
  if (isBeyondBorder(world, trip.to.x, trip.to.z)) {
    Traveller.trip[player] = trip;
    Traveller.waiting.add(player);
  } else pay(world, player, trip);
  relocate(world, player, trip.to, OPEN_WORLD);
}

/** The player has played on since it asked. If it has died or can no longer pay, it stays. */
export function payOnDeparture(world: World, player: number): void {
  const { Handoff, Traveller } = world.components;
  const trip = Traveller.trip[player];
  if (!trip) return;
  const isCurrent = Handoff.to[player] === trip.to;
  if (isCurrent && isAlive(world, player) && canPay(world, player, trip)) return pay(world, player, trip);
  if (isCurrent) Handoff.to[player] = undefined;
  refuse(world, player, trip);
}

function canPay(world: World, player: number, trip: Trip): boolean {
  const { Player, Traveller } = world.components;
  if (trip.by === 'portal') return Player.gold[player] >= trip.fare;
  if (trip.by === 'return') return Traveller.returnTo[player] !== undefined;
  return world.content.items.has(findItem(world, player, trip.itemId)?.tid ?? 0);
}

function pay(world: World, player: number, trip: Trip): void {
  const { Player, Traveller } = world.components;
  Traveller.approaching.delete(player);
  if (trip.by === 'scroll') return useUpScroll(world, player, trip.itemId);
  if (trip.by === 'return') return spendReturn(world, player);
  setGold(world, player, Player.gold[player] - trip.fare, { cause: 'fare', other: trip.endName });
  Traveller.lastPortalId[player] = trip.startId ?? Traveller.lastPortalId[player];
  Traveller.arriving.add(player);
  world.events.toSelf(player, { kind: 'tripBegun', to: trip.to });
}

function useUpScroll(world: World, player: number, itemId: number): void {
  const { Instance, Traveller } = world.components;
  const item = findItem(world, player, itemId);
  if (!item) return;
  const { tid, cooldownMs, scroll } = world.content.items.get(item.tid) as ItemTemplate;
  setCount(world, player, item, item.count - 1, { cause: 'used' });
  world.events.toSelf(player, { kind: 'itemUsed', tid, cooldownMs });
  if (scroll?.kind === 'roundTrip') {
    // In the open world, an instance's area may be sealed.
    const instance = instanceOf(world, player);
    Traveller.returnTo[player] = instance ? Instance.template[instance].entrance : positionOf(world, player);
    world.events.toSelf(player, { kind: 'returnGained' });
  }
  world.bus.emit({ kind: 'used', player, tid });
}

export function spendReturn(world: World, player: number): void {
  world.components.Traveller.returnTo[player] = undefined;
  world.events.toSelf(player, { kind: 'returnSpent' });
}

function refuse(world: World, player: number, { by }: Trip): void {
  if (by !== 'scroll') world.events.toSelf(player, { kind: by === 'portal' ? 'tripRefused' : 'returnFailed' });
}

/** Ends the trips that have arrived, and those whose handoff was turned back or replaced. */
export const trips: System = {
  name: 'trips',
  run(world) {
    const { Handoff, Traveller } = world.components;
    const { arriving, trip, waiting } = Traveller;
    for (let index = waiting.size - 1; index >= 0; index--) {
      const player = waiting.members[index];
      const awaited = trip[player] as Trip;
      if (Handoff.to[player] === awaited.to) continue;
      refuse(world, player, awaited);
      trip[player] = undefined;
      waiting.delete(player);
    }
    const arrived = arriving.drain();
    for (const player of arrived) world.events.toSelf(player, { kind: 'tripEnded' });
    return waiting.size + arrived.length;
  },
};
