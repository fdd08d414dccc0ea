// How a trade between two players ends: wholly, or not at all.

import type { Item } from '../../components/inventory.ts';
import type { TradeSide } from '../../components/trader.ts';
import { BAG_SLOTS, GOLD_CAP } from '../../src/contracts/characters.ts';
import type { LedgerReason } from '../../src/contracts/ledger.ts';
import { distanceBetween, isAlive, nameOf } from '../../src/engine/entities.ts';
import { Plain } from '../../src/engine/events.ts';
import type { World } from '../../src/engine/world.ts';
import { tell } from '../chat/speech.ts';
import { setCount, setGold, setOnOffer, takeStack } from '../items/inventory.ts';
import { freeSlot } from '../items/slots.ts';
import type { TradeStep } from './messages.ts';

export const TRADING_RANGE = 1_500;

/** The player must be trading. */
export function sideOf(world: World, player: number): TradeSide {
  return world.components.Trader.side[player] as TradeSide;
}

export function offeredBy(world: World, player: number): Item[] {
  return world.components.Inventory.items[player].filter(({ tradeSlot }) => tradeSlot !== undefined);
}

export function tellStep(world: World, player: number, step: TradeStep, other: number, gold = 0): void {
  world.events.toSelf(player, { kind: 'traded', step, otherId: world.components.Identity.id[other], gold });
}

export function withdraw(world: World, player: number, item: Item): void {
  setOnOffer(world, player, item, undefined);
  world.events.toPlayer(sideOf(world, player).partner, player, { kind: 'itemRemoved', item });
}

/** R-TRADE-6: why this player cannot go on, if so. */
export function hindranceOf(world: World, player: number): string | undefined {
  const { answerBy, gold, partner, stage } = sideOf(world, player);
  if (!isAlive(world, player)) return `${nameOf(world, player)} has died`;
  if (distanceBetween(world, player, partner) > TRADING_RANGE) return 'you are too far apart';
  if (gold > world.components.Player.gold[player]) return `${nameOf(world, player)} no longer has the gold on offer`;
  return stage === 'asked' && world.now >= answerBy ? `${nameOf(world, player)} did not answer` : undefined;
}

/** Does nothing for a player who is not trading. */
export function cancelTrade(world: World, player: number, reason?: string): void {
  const partner = world.components.Trader.side[player]?.partner;
  if (partner === undefined) return;
  for (const trader of [player, partner]) for (const item of offeredBy(world, trader)) withdraw(world, trader, item);
  end(world, player, partner, 'cancelled');
  if (reason) for (const trader of [player, partner]) tell(world, trader, `The trade is off: ${reason}.`);
}

/** R-TRADE-5. Every check comes before any change, and both players join the same checkpoint. */
export function completeTrade(world: World, player: number): void {
  const { partner } = sideOf(world, player);
  const traders = [player, partner];
  const obstacle = traders.map((trader) => hindranceOf(world, trader) ?? overflowOf(world, trader)).find(Boolean);
  if (obstacle) return cancelTrade(world, player, obstacle);

  const trade = `T${world.epoch}-${++world.counts.itemsMade}`;
  // Both give before either takes, so that what leaves a bag makes room for what comes.
  const [given, returned] = traders.map((trader) => giveUpItems(world, trader, trade));
  takeItems(world, partner, given, trade);
  takeItems(world, player, returned, trade);
  for (const trader of traders) settleGold(world, trader, trade);
  end(world, player, partner, 'done');
}

function overflowOf(world: World, player: number): string | undefined {
  const { Inventory, Player } = world.components;
  const { gold, partner } = sideOf(world, player);
  const kept = Inventory.items[player].filter(({ worn, tradeSlot }) => !worn && tradeSlot === undefined);
  if (kept.length + offeredBy(world, partner).length > BAG_SLOTS) return `${nameOf(world, player)} has no room for it`;
  const isTooRich = Player.gold[player] - gold + sideOf(world, partner).gold > GOLD_CAP;
  return isTooRich ? `${nameOf(world, player)} cannot hold that much gold` : undefined;
}

function withPartner(world: World, player: number, trade: string): LedgerReason {
  const { id, name } = world.components.Player.admission[sideOf(world, player).partner].profile;
  return { cause: 'traded', other: name, otherId: id, trade };
}

function giveUpItems(world: World, player: number, trade: string): Item[] {
  const { partner } = sideOf(world, player);
  const items = offeredBy(world, player);
  for (const item of items) {
    setCount(world, player, item, 0, withPartner(world, player, trade));
    world.events.toPlayer(partner, player, { kind: 'itemRemoved', item });
  }
  return items;
}

/** A stack keeps its id, so that the ledger follows it from hand to hand. */
function takeItems(world: World, player: number, items: readonly Item[], trade: string): void {
  const { Inventory } = world.components;
  const why = withPartner(world, player, trade);
  for (const item of items)
    takeStack(world, player, { ...item, slot: freeSlot(Inventory.items[player]), tradeSlot: undefined }, why);
}

/** Paying and being paid are an entry each in the ledger. Clients expect a new total last, even if it is the same. */
function settleGold(world: World, player: number, trade: string): void {
  const { Player } = world.components;
  const { gold: paid, partner } = sideOf(world, player);
  const received = sideOf(world, partner).gold;
  const why = withPartner(world, player, trade);
  if (paid > 0) setGold(world, player, Player.gold[player] - paid, why);
  if (paid === 0 || received > 0) setGold(world, player, Player.gold[player] + received, why);
}

function end(world: World, player: number, partner: number, step: 'done' | 'cancelled'): void {
  tellStep(world, player, step, partner);
  tellStep(world, partner, step, player);
  for (const trader of [player, partner]) {
    world.components.Trader.side[trader] = undefined;
    world.components.Trader.traders.delete(trader);
    world.events.toAll(trader, Plain.tradingChanged);
  }
}
