// The steps of a trade between two players (R-TRADE). One that is out of turn changes nothing.

import type { TradeSide } from '../../components/trader.ts';
import { INVITATION_MS } from '../../src/contracts/social.ts';
import { distanceBetween, findInGame, isAlive, isUnattended, NOBODY } from '../../src/engine/entities.ts';
import { Plain } from '../../src/engine/events.ts';
import type { World } from '../../src/engine/world.ts';
import { tell } from '../chat/speech.ts';
import { findItem, leaveInPlace, setOnOffer } from '../items/inventory.ts';
import { noteViolation } from '../session/violations.ts';
import { isBlocking, takeSocialTurn } from '../social/social-state.ts';
import { bringIntoView } from '../visibility/sight.ts';
import type { TradeRequest, TradeStep } from './messages.ts';
import { cancelTrade, completeTrade, offeredBy, sideOf, TRADING_RANGE, tellStep, withdraw } from './trades.ts';

const WINDOW_SLOTS = Array.from({ length: 12 }, (_, slot) => slot);
/** A confirmation this soon after a change to the offer is ignored, as its sender cannot have seen the change. */
const REVISION_MS = 500;

export function requestTradeStep(world: World, player: number, request: TradeRequest): void {
  if (request.kind === 'ask') return ask(world, player, findInGame(world, request.otherId));
  const side = world.components.Trader.side[player];
  if (request.kind === 'cancel') return cancelTrade(world, player);
  if (request.kind === 'accept' && side?.stage === 'asked') return open(world, player, side);
  if (side?.stage !== 'open') return;
  switch (request.kind) {
    case 'offerItem':
    case 'takeBack':
      return changeItems(world, player, side, request.itemId, request.kind === 'offerItem');
    case 'offerGold':
      return offerGold(world, player, side, request.gold);
    case 'lock':
      return lock(world, player, side);
    case 'unlock':
      return unlock(world, player, side);
    case 'confirm':
      return confirm(world, player, side);
    case 'accept':
  }
}

/** R-TRADE-1 */
function ask(world: World, player: number, other: number): void {
  const { Social, Trader } = world.components;
  // A system message, because the refusal packet would close the window of the player's current trade.
  if (Trader.side[player]) return tell(world, player, 'You are trading already.');
  // A rebuilt view takes the place of this tick's other events, and so would swallow the request.
  const isFree = (trader: number): boolean =>
    isAlive(world, trader) && !isUnattended(world, trader) && !world.aoi.toRebuild.has(trader) && !Trader.side[trader];
  const isNear = other !== NOBODY && other !== player && distanceBetween(world, player, other) <= TRADING_RANGE;
  const isPossible = isNear && isFree(player) && isFree(other);
  if (!isPossible || !takeSocialTurn(world, player)) return tellStep(world, player, 'cancelled', player);
  if (Social.refuses[other].includes('trade') || isBlocking(world, other, player, 'trades'))
    return tellStep(world, player, 'refused', other);
  // In a crowd, one may be out of the other's view.
  if (!bringIntoView(world, other, player) || !bringIntoView(world, player, other))
    return tellStep(world, player, 'cancelled', player);

  begin(world, player, other, 'asking');
  begin(world, other, player, 'asked');
  tellStep(world, other, 'asked', player);
}

function begin(world: World, player: number, partner: number, stage: TradeSide['stage']): void {
  world.components.Trader.side[player] = {
    partner,
    stage,
    answerBy: world.now + INVITATION_MS,
    gold: 0,
    isLocked: false,
    isConfirmed: false,
    wasLocked: false,
    revisedAt: Number.NEGATIVE_INFINITY,
  };
  world.components.Trader.traders.add(player);
  world.events.toAll(player, Plain.tradingChanged);
}

function tellBoth(world: World, player: number, own: TradeStep, others: TradeStep): void {
  const { gold, partner } = sideOf(world, player);
  tellStep(world, player, own, partner, gold);
  tellStep(world, partner, others, player, gold);
}

function open(world: World, player: number, side: TradeSide): void {
  side.stage = 'open';
  sideOf(world, side.partner).stage = 'open';
  tellBoth(world, player, 'opened', 'opened');
}

/** R-TRADE-2 */
function changeItems(world: World, player: number, side: TradeSide, itemId: number, isOffer: boolean): void {
  const item = findItem(world, player, itemId);
  const taken = offeredBy(world, player).map(({ tradeSlot }) => tradeSlot);
  const free = WINDOW_SLOTS.find((slot) => !taken.includes(slot));
  const isAllowed = isOffer
    ? item?.worn === false && item.tradeSlot === undefined && free !== undefined
    : item?.tradeSlot !== undefined;
  if (!item || !isAllowed || side.isLocked) {
    if (item) leaveInPlace(world, player, item);
    return noteViolation(world, player, 'refused');
  }
  if (side.wasLocked) side.revisedAt = world.now;
  if (!isOffer) return withdraw(world, player, item);
  world.events.toPlayer(side.partner, player, { kind: 'itemAdded', item: setOnOffer(world, player, item, free) });
}

function offerGold(world: World, player: number, side: TradeSide, gold: number): void {
  if (side.isLocked || !Number.isInteger(gold) || gold < 0 || gold > world.components.Player.gold[player]) {
    tellStep(world, player, 'offeredGold', side.partner, side.gold);
    return noteViolation(world, player, 'refused');
  }
  if (side.wasLocked) side.revisedAt = world.now;
  side.gold = gold;
  tellBoth(world, player, 'offeredGold', 'otherOfferedGold');
}

/** R-TRADE-4, as are the next two. */
function lock(world: World, player: number, side: TradeSide): void {
  if (side.isLocked) return;
  side.isLocked = true;
  side.wasLocked = true;
  tellBoth(world, player, 'locked', 'otherLocked');
  if (sideOf(world, side.partner).isLocked) tellBoth(world, player, 'bothLocked', 'bothLocked');
}

function unlock(world: World, player: number, side: TradeSide): void {
  if (!side.isLocked) return;
  side.isLocked = false;
  side.isConfirmed = false;
  sideOf(world, side.partner).isConfirmed = false;
  tellBoth(world, player, 'unlocked', 'otherUnlocked');
}

function confirm(world: World, player: number, side: TradeSide): void {
  const others = sideOf(world, side.partner);
  if (!side.isLocked || !others.isLocked || side.isConfirmed) return;
  if (world.now - others.revisedAt < REVISION_MS)
    return tell(world, player, 'The offer has just changed. Look at it, and confirm again.');
  side.isConfirmed = true;
  tellBoth(world, player, 'confirmed', 'otherConfirmed');
  if (others.isConfirmed) completeTrade(world, player);
}
