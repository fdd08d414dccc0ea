import { roundHalfUp } from '../../src/base/rounding.ts';
import { GOLD_CAP, NO_SLOT } from '../../src/contracts/characters.ts';
import { takeToken } from '../../src/ecs/token-bucket.ts';
import { findEntity, isAlive, NOBODY } from '../../src/engine/entities.ts';
import type { World } from '../../src/engine/world.ts';
import { MAX_LISTED, NpcFunction } from '../../src/tables/content.ts';
import { noteViolation } from '../session/violations.ts';
import { findItem, give, setCount, setGold, stackLimitOf, takeStack } from './inventory.ts';
import type { BuyRequest, ShopEntry, ShopOutcome, ShopRequest } from './messages.ts';
import { findNpcOffering, offerOf } from './npcs.ts';
import { freeSlot } from './slots.ts';

/** One small request makes up to 240 packets. */
const LISTING_PACE = { burst: 20, everyMs: 100 };

const MAX_SALES_KEPT = 12;

const shopOf = (world: World, npc: number): number => offerOf(world, npc, NpcFunction.shop) ?? -1;
const unitPriceOf = (world: World, tid: number): number => world.content.items.get(tid)?.buyPrice ?? 0;

/** R-SHOP-2 */
function entriesOf(world: World, npc: number): ShopEntry[] {
  const firstId = world.components.Npc.firstEntryId[npc];
  const stock = world.content.shops.get(shopOf(world, npc))?.entries ?? [];
  return stock
    .slice(0, MAX_LISTED)
    .map(({ tid, count }, index) => ({ id: firstId + index, tid, count, price: roundHalfUp(unitPriceOf(world, tid)) }));
}

function listedNpcOf(world: World, player: number): number {
  return findEntity(world, world.components.Inventory.listedNpcId[player], 'Npc');
}

function findMerchant(world: World, player: number, npcId: number): number {
  return isAlive(world, player) ? findNpcOffering(world, player, npcId, NpcFunction.shop) : NOBODY;
}

/** R-SHOP-1 */
function mayDeal(world: World, player: number, { npcId }: ShopRequest): boolean {
  const listed = listedNpcOf(world, player);
  const merchant = findMerchant(world, player, npcId ?? world.components.Inventory.listedNpcId[player]);
  return listed !== NOBODY && merchant !== NOBODY && shopOf(world, merchant) === shopOf(world, listed);
}

/** Those of the shop that the player last listed. */
export function listedEntries(world: World, player: number): readonly ShopEntry[] {
  const npc = listedNpcOf(world, player);
  return npc === NOBODY ? [] : entriesOf(world, npc);
}

export function closeShop(world: World, player: number): void {
  const [npcId, entries] = [world.components.Inventory.listedNpcId[player], listedEntries(world, player)];
  if (entries.length > 0) world.events.toSelf(player, { kind: 'shopClosed', npcId, entries });
}

export function requestShopList(world: World, player: number, npcId: number): void {
  const merchant = findMerchant(world, player, npcId);
  const { listedNpcId, listsFullAt } = world.components.Inventory;
  if (merchant === NOBODY || !takeToken(listsFullAt, player, world.now, LISTING_PACE)) return;
  closeShop(world, player);
  listedNpcId[player] = npcId;
  world.events.toSelf(player, { kind: 'shopListed', npcId, entries: entriesOf(world, merchant) });
}

export function requestPurchase(world: World, player: number, request: BuyRequest): void {
  if (mayDeal(world, player, request)) answer(world, player, 'buy', buy(world, player, request));
  else noteViolation(world, player, 'refused');
}

export function requestSale(world: World, player: number, request: ShopRequest): void {
  if (mayDeal(world, player, request)) answer(world, player, 'sell', sell(world, player, request));
  else noteViolation(world, player, 'refused');
}

function answer(world: World, player: number, trade: 'buy' | 'sell', outcome: ShopOutcome): void {
  world.events.toSelf(player, { kind: 'shopAnswered', trade, outcome });
  if (outcome !== 'bought' && outcome !== 'sold') noteViolation(world, player, 'refused');
}

const merchantNameOf = (world: World, player: number): string =>
  world.components.Npc.placement[listedNpcOf(world, player)].name;

/** R-SHOP-3 and R-SHOP-4. */
function buy(world: World, player: number, request: BuyRequest): ShopOutcome {
  const { gold } = world.components.Player;
  const entry = entriesOf(world, listedNpcOf(world, player)).find(({ id }) => id === request.itemId);
  if (!entry) return buyBack(world, player, request);
  const count = request.count || entry.count;
  if (count < 0 || count > stackLimitOf(world, entry.tid)) return 'badCount';
  const cost = Math.max(1, roundHalfUp(unitPriceOf(world, entry.tid) * count));
  if (cost > gold[player]) return 'notEnoughGold';
  const why = { cause: 'bought', other: merchantNameOf(world, player) } as const;
  if (!give(world, player, { tid: entry.tid, count }, why, request.slot)) return 'noRoom';
  setGold(world, player, gold[player] - cost, why);
  world.bus.emit({ kind: 'bought', player, tid: entry.tid, count, npc: listedNpcOf(world, player) });
  return 'bought';
}

/** R-SHOP-6. The stack keeps its ids, so that the ledger follows it. */
function buyBack(world: World, player: number, { itemId, slot: wantedSlot }: BuyRequest): ShopOutcome {
  const { Inventory, Player } = world.components;
  const sales = Inventory.sales[player];
  const sale = sales.find(({ item }) => item.liveId === itemId);
  if (!sale) return 'unknownItem';
  if (sale.price > Player.gold[player]) return 'notEnoughGold';
  const slot = freeSlot(Inventory.items[player], wantedSlot);
  if (slot === NO_SLOT) return 'noRoom';
  const why = { cause: 'bought', other: merchantNameOf(world, player) } as const;
  sales.splice(sales.indexOf(sale), 1);
  takeStack(world, player, { ...sale.item, slot }, why);
  setGold(world, player, Player.gold[player] - sale.price, why);
  return 'bought';
}

/** R-SHOP-5 */
function sell(world: World, player: number, { itemId }: ShopRequest): ShopOutcome {
  const item = findItem(world, player, itemId);
  if (!item || item.worn || item.tradeSlot !== undefined) return 'unknownItem';
  const { Inventory, Player } = world.components;
  const price = (world.content.items.get(item.tid)?.sellPrice ?? 0) * item.count;
  const total = Player.gold[player] + price;
  if (total > GOLD_CAP) return 'tooMuchGold';
  const why = { cause: 'sold', other: merchantNameOf(world, player) } as const;
  setCount(world, player, item, 0, why);
  setGold(world, player, total, why);
  if (Inventory.sales[player].push({ item, price }) > MAX_SALES_KEPT) Inventory.sales[player].shift();
  return 'sold';
}
