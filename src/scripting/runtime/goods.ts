import {
  findShortfall,
  giveGoods,
  holdingsOf,
  planExchange,
  type Shortfall,
  takeGoods,
} from '../../../systems/items/exchange.ts';
import type { LedgerReason } from '../../contracts/ledger.ts';
import type { World } from '../../engine/world.ts';
import { GOLD_TID, type ItemStack } from '../../tables/content.ts';
import type { Goods } from '../../tables/quest.ts';
import { goodsSchema, type Goods as ScriptGoods, type Stack } from '../api/goods.ts';
import type { Asker, Request } from './asking.ts';
import { Checks, checkBy, reject } from './checks.ts';

/** Enough to pay every player of a full shard twice. They are all done in one tick, with no time limit. */
const MAX_SAVED_REQUESTS = 20_000;

export function checkItem({ content }: World, tid: number): number {
  return content.items.has(tid) ? tid : reject(`there is no item ${tid}`);
}

export function checkStack(world: World, { item, count = 1 }: Stack): ItemStack {
  return item === GOLD_TID ? reject('gold is no item here') : { tid: checkItem(world, item), count };
}

export function checkGoods(world: World, goods: ScriptGoods): Goods {
  const { gold = 0, exp = 0, item, count, items = [] } = checkBy(goodsSchema, goods);
  const stacks = [...(item === undefined ? [] : [{ item, count }]), ...items].filter((stack) => stack.count !== 0);
  const coins = stacks.filter((stack) => stack.item === GOLD_TID);
  return {
    gold: coins.reduce((sum, stack) => sum + (stack.count ?? 1), gold),
    exp,
    items: stacks.filter((stack) => stack.item !== GOLD_TID).map((stack) => checkStack(world, stack)),
  };
}

/** Has it done together with the run's saved data. */
export function askSaved(script: Asker, request: Request): true {
  if (script.current.savedRequests.push(request) > MAX_SAVED_REQUESTS)
    throw new RangeError(`it gave or took more than ${MAX_SAVED_REQUESTS} times in one run`);
  return true;
}

/** Returns why it cannot be made, after all that this run has given and taken so far. */
export function askExchange(
  script: Asker,
  world: World,
  handle: unknown,
  [taken, given]: readonly [taken: Goods, given: Goods],
  why: LedgerReason,
): Shortfall | undefined {
  const checks = new Checks(world);
  const [player, { holdings }] = [checks.player(handle), script.current];
  const plan = planExchange(world, holdings.get(player) ?? holdingsOf(world, player), taken, given);
  if (typeof plan === 'string') return plan;
  holdings.set(player, plan);
  const work = (): void => {
    // A plan that a promise made between ticks may be out of date.
    if (findShortfall(world, player, taken, given)) reject('it was asked for outside a run');
    takeGoods(world, player, taken, why);
    giveGoods(world, player, given, why);
  };
  askSaved(script, { name: 'act.exchange', checks, work });
  return undefined;
}
