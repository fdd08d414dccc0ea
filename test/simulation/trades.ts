// Follows every trade from tick to tick (R-TRADE).
import { distanceBetween, isAlive } from '../../src/engine/entities.ts';
import { must, mustEqual } from './must.ts';
import type { Tick } from './observation.ts';

const TRADING_RANGE = 1_500;
const PARTNER_STAGES = { asking: 'asked', asked: 'asking', open: 'open' };

const stacksOf = (items) => items.map(({ id, tid, count }) => `${id} ${tid} ${count}`).sort();
const offerOf = ({ gold, offered }) => ({ gold, stacks: stacksOf(offered) });

/** A request that is turned down at once is cancelled too, but names nobody else. */
export const endOf = (tick: Tick, id: number) =>
  tick.eventsOf(id, 'traded').find(({ step, otherId }) => /done|cancelled/.test(step) && otherId !== id)?.step;

export function tradeChecker(world) {
  let before: Tick;
  return (tick: Tick) => {
    for (const id of tick.trades.keys()) checkOpen(world, tick, id);
    for (const id of before?.trades.keys() ?? []) checkStep(before, tick, id);
    for (const { about } of tick.events.filter(({ step }) => step === 'done'))
      must(before.trades.has(about), 'a trade was done that was never open:', about);
    before = tick;
  };
}

function checkOpen(world, { trades, states }: Tick, id: number) {
  const side = trades.get(id);
  const other = trades.get(side.partnerId);
  must(other?.partnerId === id && other.stage === PARTNER_STAGES[side.stage], 'half a trade:', id, side, other);
  const [player, partner] = [id, side.partnerId].map((one) => world.entityById.get(one));
  const canGoOn = isAlive(world, player) && distanceBetween(world, player, partner) <= TRADING_RANGE;
  must(canGoOn && side.gold >= 0 && side.gold <= states.get(id).gold, 'a trade should be off:', id, side);
  must(!side.isConfirmed || (side.isLocked && other.isLocked), 'an unlocked offer is confirmed:', id);
}

function checkStep(before: Tick, tick: Tick, id: number) {
  const [side, end] = [before.trades.get(id), endOf(tick, id)];
  const other = before.trades.get(side.partnerId);
  const requests = tick.requests.filter(({ playerId }) => playerId === id);
  const took = (step) => requests.some(({ kind, request }) => kind === 'trade' && request.kind === step);
  mustEqual(end, endOf(tick, side.partnerId), 'a trade ended differently for its two sides:', id);
  if (end === 'done') {
    must(side.isLocked && (side.isConfirmed || took('confirm')), 'a trade was done without consent:', id);
  } else if (!end) {
    const now = tick.trades.get(id);
    must(now, 'a trade ended without a word:', id);
    if (side.isLocked) mustEqual(offerOf(now), offerOf(side), 'a locked offer has changed:', id);
    if (!took('takeBack'))
      for (const held of side.offered)
        mustEqual(
          now.offered.find((one) => one.id === held.id),
          held,
          'a stack on offer has been touched:',
        );
  }

  // The books cover those who had other dealings in this tick.
  if (requests.some(({ kind }) => kind !== 'trade') || tick.ordersDone.some(({ playerId }) => playerId === id)) return;
  const [was, is] = [before.states.get(id), tick.states.get(id) ?? tick.lastStates.get(id)];
  const [given, taken] = end === 'done' ? [side, other] : Array(2).fill({ gold: 0, offered: [] });
  const kept = was.items.filter((held) => !given.offered.some((one) => one.id === held.id));
  mustEqual(
    [is.gold, stacksOf(is.items)],
    [was.gold - given.gold + taken.gold, stacksOf([...kept, ...taken.offered])],
    `a trade that is ${end ?? 'open'} has left the wrong belongings:`,
    id,
  );
}

export function checkTradeWindow({ trades }: Tick, model) {
  const side = trades.get(model.cid);
  const { stage, partnerCid, own, other } = model.trade;
  mustEqual([stage, partnerCid], [side?.stage ?? 'none', side?.partnerId ?? 0], 'a trade window is wrong:', model.cid);
  if (!side) return;
  for (const [id, shown] of [
    [model.cid, own],
    [partnerCid, other],
  ]) {
    const { gold, isLocked, isConfirmed, offered } = trades.get(id);
    const items = model.trade.offeredBy(id).map(({ iid, tid, count }) => `${iid} ${tid} ${count}`);
    const held = offered.map(({ liveId, tid, count }) => `${liveId} ${tid} ${count}`);
    mustEqual([shown, items.sort()], [{ gold, isLocked, isConfirmed }, held.sort()], 'an offer is shown wrong:', id);
  }
}
