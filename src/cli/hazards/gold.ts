// Checks for content that lets players make unlimited gold.
import { roundHalfUp } from '../../base/rounding.ts';
import { GOLD_CAP } from '../../contracts/characters.ts';
import { GOLD_TID, type ItemTemplate, MAX_LISTED, NpcFunction } from '../../tables/content.ts';
import { quote } from '../../tables/problems.ts';
import { type HazardContext, playableTemplates } from './review.ts';

/** The gold from about a hundred starting kills, which take far longer than creating a character. */
const MAX_KIT_WORTH = 1_000;

interface Trade {
  readonly count: number;
  readonly cost: number;
  readonly proceeds: number;
}

/** Any shop buys anything (R-SHOP-5), so one entry that sells for more than it costs is enough. */
export function checkShopResale({ content, origins, problems }: HazardContext): void {
  const seenShops = new Set<number>();
  const reportedItems = new Set<number>();
  for (const npc of content.npcs) {
    const shopId = npc.functions.find((offer) => offer.function === NpcFunction.shop)?.value;
    if (shopId === undefined || seenShops.has(shopId)) continue;
    seenShops.add(shopId);
    for (const entry of content.shops.get(shopId)?.entries.slice(0, MAX_LISTED) ?? []) {
      const item = content.items.get(entry.tid);
      const trade = item && !reportedItems.has(item.tid) && smallestProfit(item);
      if (!item || !trade) continue;
      reportedItems.add(item.tid);
      const advice = item.tid === GOLD_TID ? 'raise its NPC Price to 1' : 'lower its PC Price or raise its NPC Price';
      problems.warn(
        origins.placeOf(entry),
        `endless gold: NPC ${npc.section} sells ${trade.count} of ${quote(item.name)} (item ${item.tid}) for ${trade.cost}, and a player gets ${trade.proceeds} for them; ${advice}`,
      );
    }
  }
}

/** A player can make a character, sell its kit, drop the gold and delete it, again and again. */
export function checkKitResale({ content, origins, problems }: HazardContext): void {
  for (const template of playableTemplates(content)) {
    const worth = template.kit.reduce(
      (sum, { tid, count }) => sum + count * (content.items.get(tid)?.sellPrice ?? 0),
      0,
    );
    if (worth <= MAX_KIT_WORTH) continue;
    problems.warn(
      origins.placeOf(template),
      `endless gold: each new ${quote(template.name)} (TID ${template.tid}) can sell its starting items for ${worth}; give it cheaper ones, or lower their PC Price`,
    );
  }
}

/** R-SHOP-3: the buyer picks any count up to a stack, whatever the entry shows, and only the total is rounded. */
function smallestProfit({ tid, buyPrice, sellPrice, stack }: ItemTemplate): Trade | undefined {
  // Gold that is bought goes straight into the purse.
  const unitWorth = tid === GOLD_TID ? 1 : sellPrice;
  if (unitWorth <= buyPrice) return undefined;
  // Rounding hides the margin until it reaches half a coin. The next two counts cover an exact half and the minimum
  // cost of 1.
  const least = Math.max(1, Math.floor(0.5 / (unitWorth - buyPrice)));
  return [least, least + 1, least + 2]
    .map((count) => ({ count, cost: Math.max(1, roundHalfUp(buyPrice * count)), proceeds: unitWorth * count }))
    .find(({ count, cost, proceeds }) => count <= stack && cost < proceeds && proceeds <= GOLD_CAP);
}
