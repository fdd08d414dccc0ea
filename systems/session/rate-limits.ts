// R-PACE: no player takes more than its share of onlookers' traffic, or of the ledger.

import type { Rate } from '../../src/base/rate-limiter.ts';
import { hasToken, takeToken } from '../../src/ecs/token-bucket.ts';
import type { Request } from '../../src/engine/commands.ts';
import { resolve } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import { tell } from '../chat/speech.ts';
import { Shortfall } from '../items/exchange.ts';
import { findItem, isLocked, leaveInPlace } from '../items/inventory.ts';
import { tellStep } from '../trade/trades.ts';
import { noteViolation } from './violations.ts';

/** Enough to change all of one's gear twice over. */
const DISPLAY_RATE = { burst: 30, everyMs: 200 };
/** Enough to fill a bag, sell all of it and do both again. */
const LEDGER_BURST = 1_000;

const ledgerRateOf = ({ settings }: World): Rate => ({
  burst: LEDGER_BURST,
  everyMs: 60_000 / settings['limits.ledger_entries_per_minute'],
});

/** Returns false, having told the player, if it must wait before it asks that. */
export function admitRequest(world: World, player: number, request: Request): boolean {
  const { displaysFullAt, ledgerFullAt } = world.components.Pacing;
  if (isLocked(world, player) && changesInventory(request)) return refuse(world, player, request, Shortfall.locked);
  if (canLoopInLedger(request) && !hasToken(ledgerFullAt, player, world.now, ledgerRateOf(world)))
    world.limitHits.ledger_entries_per_minute++;
  else if (!isDisplay(world, player, request) || takeToken(displaysFullAt, player, world.now, DISPLAY_RATE))
    return true;
  noteViolation(world, player, 'refused');
  return refuse(world, player, request, 'You are doing that too fast. Try again in a moment.');
}

export function chargeLedgerEntry(world: World, player: number): void {
  const { ledgerFullAt } = world.components.Pacing;
  ledgerFullAt[player] = Math.max(world.now, ledgerFullAt[player]) + ledgerRateOf(world).everyMs;
}

const isTradeOffer = (request: Request): boolean => request.kind === 'trade' && request.request.kind === 'ask';

const changesInventory = (request: Request): boolean =>
  'itemId' in request || ['dropGold', 'pickUp', 'trade', 'learnSkill', 'upgradeSkill'].includes(request.kind);

/** Only these make ledger entries without end. Selling, merging, looting and drinking run out of items. */
function canLoopInLedger(request: Request): boolean {
  return request.kind === 'buy' || request.kind === 'splitItem' || request.kind === 'dropGold' || isTradeOffer(request);
}

function isDisplay(world: World, player: number, request: Request): boolean {
  const { Attack, Identity } = world.components;
  if (request.kind === 'attack') return Identity.id[resolve(world, Attack.target[player])] !== request.targetId;
  // A list is not shown to viewers, but may be hundreds of packets.
  if (request.kind === 'title') return !['take', 'claim', 'drop'].includes(request.action);
  if (request.kind === 'moveItem') return findItem(world, player, request.itemId)?.worn === true;
  return request.kind === 'cast' || request.kind === 'emote' || request.kind === 'equip' || isTradeOffer(request);
}

function refuse(world: World, player: number, request: Request, why: string): false {
  const item = 'itemId' in request ? findItem(world, player, request.itemId) : undefined;
  if (item) leaveInPlace(world, player, item);
  // The client waits for the partner's answer, so tell it that the trade is off.
  if (request.kind === 'trade' && !world.components.Trader.traders.has(player))
    tellStep(world, player, 'cancelled', player);
  tell(world, player, why);
  return false;
}
