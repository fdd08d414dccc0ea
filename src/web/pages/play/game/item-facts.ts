// What the tables say of an item, in words.
import type { SeenCharacter, SeenItem } from '../../../../client/seen.ts';
import { ItemType, Part } from '../../../../tables/content.ts';
import type { ItemInfo } from '../../../contracts.ts';
import type { Game } from './game.ts';

type Stack = Pick<SeenItem, 'tid' | 'count'>;

const LIST = new Intl.ListFormat('en-GB');
const SCROLL_EFFECTS = {
  village: 'Takes you to your village',
  roundTrip: 'Takes you to your village, and back once',
  place: 'Takes you to a far place',
  escape: 'Takes you to your village, even from a fight',
};

export function titleOf(game: Game, { tid, count }: Stack): string {
  const { name } = game.itemInfo(tid);
  return count > 1 ? `${name} ×${count}` : name;
}

/** Names each kind of item once, with its total. */
export function listOf(game: Game, stacks: readonly Stack[]): string {
  const totals = new Map<number, number>();
  for (const { tid, count } of stacks) totals.set(tid, (totals.get(tid) ?? 0) + count);
  return LIST.format([...totals].map(([tid, count]) => titleOf(game, { tid, count })));
}

export function isWearable({ itemType = ItemType.equipment, part = 0 }: ItemInfo): boolean {
  return itemType === ItemType.equipment && part >= Part.body && part <= Part.necklace;
}

export function isPotion({ itemType, restoresHp, restoresMp }: ItemInfo): boolean {
  return itemType === ItemType.usable && !!(restoresHp || restoresMp);
}

/** R-EQUIP-1. The server's refusal gives no reason. */
export function whyUnfit(item: ItemInfo, wearer: SeenCharacter): string | undefined {
  if (!isWearable(item)) return undefined;
  if (item.races && !item.races.includes(wearer.race)) return 'Not for your race';
  if (item.classes && !item.classes.includes(wearer.class)) return 'Not for your class';
  if (item.gender && item.gender !== wearer.gender) return 'Not for your gender';
  if (wearer.level < (item.minLevel ?? 0)) return `Needs level ${item.minLevel}`;
  return item.maxLevel && wearer.level > item.maxLevel ? `Up to level ${item.maxLevel}` : undefined;
}

export function effectsOf(item: ItemInfo): string {
  const attributes = (['str', 'dex', 'con', 'wis', 'int'] as const).map(
    (name) => item[name] && `${name.toUpperCase()} ${item[name]}`,
  );
  return [
    item.restoresHp && `Restores ${item.restoresHp} health`,
    item.restoresMp && `Restores ${item.restoresMp} mana`,
    item.scroll && SCROLL_EFFECTS[item.scroll.kind],
    item.maxDamage && `Damage ${item.minDamage ?? 0}–${item.maxDamage}`,
    item.attackSpeed && `Speed ${item.attackSpeed}`,
    item.twoHanded && 'Two-handed',
    item.defence && `Defence ${item.defence}`,
    item.blockRate && `Block ${item.blockRate}%`,
    item.attackRating && `Attack rating ${item.attackRating}`,
    item.dodgeRating && `Dodge rating ${item.dodgeRating}`,
    ...attributes,
  ]
    .filter(Boolean)
    .join(' · ');
}
