import type { MonsterTemplate } from '../../components/monster.ts';
import type { Random } from '../../src/base/random.ts';
import { roundHalfUp } from '../../src/base/rounding.ts';
import type { Rates } from '../../src/contracts/orders.ts';
import { type Content, GOLD_TID, type ItemStack, type ItemTemplate, type LootGroup } from '../../src/tables/content.ts';
import { splitIntoStacks } from '../items/slots.ts';

const CERTAIN = 100_000;
const MAX_STACK = 2 ** 31 - 1;

interface RankCandidates {
  readonly share: number;
  readonly items: readonly ItemTemplate[];
  readonly totalWeight: number;
}

interface GroupCandidates {
  readonly group: LootGroup;
  /** The ranks that have candidates, lowest first. */
  readonly ranks: readonly RankCandidates[];
}

/** Content is immutable, so worlds can share what is worked out from it. */
const candidatesCache = new WeakMap<
  Content,
  { droppable: ItemTemplate[]; byMonster: WeakMap<MonsterTemplate, GroupCandidates[]> }
>();

/** R-LOOT-1 to R-LOOT-7: the stacks that one death drops, in order. */
export function rollLoot(
  content: Content,
  monster: MonsterTemplate,
  killerLevel: number,
  rates: Rates,
  random: Random,
): ItemStack[] {
  const stacks: ItemStack[] = [];
  const gold = roundHalfUp(random.whole(monster.minGold, monster.maxGold) * rates.gold);
  if (gold > 0) stacks.push({ tid: GOLD_TID, count: Math.min(gold, MAX_STACK) });

  for (const { group, ranks } of candidatesOf(content, monster)) {
    const meditation = group.usesMeditation ? monster.dropMeditation : 1;
    const bonus = group.levelBonus[Math.min(Math.ceil(killerLevel / 10), group.levelBonus.length) - 1];
    if (random.below(CERTAIN) < roundHalfUp(group.rate * rates.drop * meditation) + bonus) {
      stacks.push({ tid: drawItem(drawRank(ranks, random), random).tid, count: 1 });
    }
  }

  for (const { tid, min, max, rate } of monster.ownDrops ?? content.ownDrops.get(monster.tid) ?? []) {
    if (rate >= CERTAIN || random.below(CERTAIN) < roundHalfUp(rate * rates.drop)) {
      stacks.push(...splitIntoStacks(tid, random.whole(min, max), content.items.get(tid)?.stack ?? 1));
    }
  }
  return stacks;
}

/** R-LOOT-5: the shares of ranks with no candidate all go to the highest that has one. */
function drawRank(ranks: readonly RankCandidates[], random: Random): RankCandidates {
  let draw = random.below(100);
  for (const rank of ranks) {
    draw -= rank.share;
    if (draw < 0) return rank;
  }
  return ranks[ranks.length - 1];
}

/** R-LOOT-6 */
function drawItem({ items, totalWeight }: RankCandidates, random: Random): ItemTemplate {
  let draw = random.fraction() * totalWeight;
  for (const item of items) {
    draw -= item.dropWeight;
    if (draw < 0) return item;
  }
  return items[items.length - 1];
}

function candidatesOf(content: Content, monster: MonsterTemplate): readonly GroupCandidates[] {
  let cache = candidatesCache.get(content);
  if (!cache) {
    const droppable = [...content.items.values()].filter((item) => item.lootGroup > 0 && item.dropWeight > 0);
    cache = { droppable, byMonster: new WeakMap() };
    candidatesCache.set(content, cache);
  }
  let groups = cache.byMonster.get(monster);
  if (!groups) {
    groups = findCandidates(content, monster, cache.droppable);
    cache.byMonster.set(monster, groups);
  }
  return groups;
}

/** R-LOOT-4. Groups with no candidate are left out, as they can give nothing. */
function findCandidates(
  content: Content,
  { level, dropRank }: MonsterTemplate,
  droppable: readonly ItemTemplate[],
): GroupCandidates[] {
  const shares = content.rankShares.get(dropRank) ?? [];
  const suited = droppable.filter(
    (item) => item.suitsLevelMax <= 1 || (item.suitsLevelMin <= level && level <= item.suitsLevelMax),
  );
  return content.lootGroups
    .map((group) => {
      const members = suited.filter((item) => item.lootGroup === group.id);
      const ranks = shares.map((share, index) => {
        const items = members.filter((item) => item.dropRank === index + 1);
        return { share, items, totalWeight: items.reduce((sum, item) => sum + item.dropWeight, 0) };
      });
      return { group, ranks: ranks.filter(({ share, items }) => share > 0 && items.length > 0) };
    })
    .filter(({ ranks }) => ranks.length > 0);
}
