// Taking and giving gold, items and experience together: all or nothing.

import type { Item } from '../../components/inventory.ts';
import { BAG_SLOTS, GOLD_CAP } from '../../src/contracts/characters.ts';
import { EXP_TID, type LedgerReason } from '../../src/contracts/ledger.ts';
import { Plain } from '../../src/engine/events.ts';
import type { World } from '../../src/engine/world.ts';
import type { ItemStack } from '../../src/tables/content.ts';
import type { Goods } from '../../src/tables/quest.ts';
import { nameOfItem } from '../session/character-rules.ts';
import { gainExperience } from '../stats/experience.ts';
import { BAGS_FULL, give, isLocked, noteLedgerChange, setCount, setGold, stackLimitOf } from './inventory.ts';
import { splitIntoStacks, withStacks } from './slots.ts';

type Held = Omit<Item, 'liveId'>;

export interface Holdings {
  readonly gold: number;
  readonly exp: number;
  readonly items: readonly Held[];
  readonly isLocked?: boolean;
}

/** Why an exchange cannot be made, as the player is told. */
export const Shortfall = {
  lacks: 'You do not have what that takes.',
  noRoom: BAGS_FULL,
  tooMuchGold: 'You cannot hold that much more gold.',
  locked: 'A GM is changing your bag. Try again in a moment.',
} as const;
export type Shortfall = (typeof Shortfall)[keyof typeof Shortfall];

export function holdingsOf(world: World, player: number): Holdings {
  const { Inventory, Player } = world.components;
  const items = Inventory.items[player];
  return { gold: Player.gold[player], exp: Player.exp[player], items, isLocked: isLocked(world, player) };
}

const isInBag = (item: Held, tid: number): boolean => item.tid === tid && !item.worn && item.tradeSlot === undefined;

/** Without what is worn, or on offer in a trade. */
export const countInBag = (items: readonly Held[], tid: number): number =>
  items.reduce((sum, item) => sum + (isInBag(item, tid) ? item.count : 0), 0);

/** The stacks that pay for it, each with the count that it is left with. */
function drawFrom<Stack extends Held>(items: readonly Stack[], { tid, count }: ItemStack): [Stack, number][] {
  const drawn: [Stack, number][] = [];
  let owed = count;
  for (const item of items) {
    if (owed <= 0 || !isInBag(item, tid)) continue;
    drawn.push([item, Math.max(0, item.count - owed)]);
    owed -= item.count;
  }
  return drawn;
}

/** What would be held afterwards. It changes nothing. */
export function planExchange(world: World, held: Holdings, taken: Goods, given: Goods): Holdings | Shortfall {
  if (held.isLocked && taken.gold + given.gold + taken.items.length + given.items.length > 0) return Shortfall.locked;
  if (taken.gold > held.gold || taken.exp > held.exp) return Shortfall.lacks;
  let items: readonly Held[] | undefined = held.items;
  for (const stack of taken.items) {
    if (countInBag(items, stack.tid) < stack.count) return Shortfall.lacks;
    const left: Map<Held, number> = new Map(drawFrom(items, stack));
    items = items.map((item) => ({ ...item, count: left.get(item) ?? item.count })).filter(({ count }) => count > 0);
  }
  for (const { tid, count } of given.items) {
    const limit = stackLimitOf(world, tid);
    if (count > limit * BAG_SLOTS) return Shortfall.noRoom;
    items = withStacks(items, splitIntoStacks(tid, count, limit), limit, () => '');
    if (!items) return Shortfall.noRoom;
  }
  const gold = held.gold - taken.gold + given.gold;
  // A gain may begin a level, which leaves no experience to take.
  const exp = given.exp > 0 ? 0 : held.exp - taken.exp;
  return gold > GOLD_CAP ? Shortfall.tooMuchGold : { gold, items, exp, isLocked: held.isLocked };
}

export function findShortfall(world: World, player: number, taken: Goods, given: Goods): Shortfall | undefined {
  const plan = planExchange(world, holdingsOf(world, player), taken, given);
  return typeof plan === 'string' ? plan : undefined;
}

/** Plan the exchange first. */
export function takeGoods(world: World, player: number, { gold, exp, items }: Goods, why: LedgerReason): void {
  const { Inventory, Player } = world.components;
  for (const stack of items)
    for (const [item, left] of drawFrom(Inventory.items[player], stack)) setCount(world, player, item, left, why);
  if (gold > 0) setGold(world, player, Player.gold[player] - gold, why);
  if (exp === 0) return;
  Player.exp[player] -= exp;
  noteExperience(world, player, -exp, why);
  world.events.toSelf(player, Plain.statsChanged);
}

/** Plan the exchange first. No rate scales it. */
export function giveGoods(world: World, player: number, { gold, exp, items }: Goods, why: LedgerReason): void {
  for (const { tid, count } of items)
    for (const stack of splitIntoStacks(tid, count, stackLimitOf(world, tid))) give(world, player, stack, why);
  if (gold > 0) setGold(world, player, world.components.Player.gold[player] + gold, why);
  if (exp === 0) return;
  gainExperience(world, player, exp);
  noteExperience(world, player, exp, why);
}

function noteExperience(world: World, player: number, change: number, why: LedgerReason): void {
  const left = world.components.Player.exp[player];
  noteLedgerChange(world, player, { tid: EXP_TID, count: left - change }, left, why);
}

/** As in "3 Redroot Tonic, 50 gold". Empty for no goods. */
export function describeGoods({ content }: World, { gold, exp, items }: Goods): string {
  const stacks = items.map(({ tid, count }) => `${count > 1 ? `${count} ` : ''}${nameOfItem(content, tid)}`);
  return [...stacks, gold > 0 && `${gold} gold`, exp > 0 && `${exp} experience`].filter(Boolean).join(', ');
}
