import type { StoredItem } from '../../src/contracts/characters.ts';
import { type CharacterTemplate, type Content, type ItemTemplate, ItemType, Part } from '../../src/tables/content.ts';

export function isWearable({ itemType, part }: ItemTemplate): boolean {
  return itemType === ItemType.equipment && part >= Part.body && part <= Part.necklace;
}

/** R-EQUIP-1 */
export function mayWear(item: ItemTemplate, wearer: CharacterTemplate, level: number): boolean {
  const allows = (list: readonly number[], value: number): boolean => list.length === 0 || list.includes(value);
  return (
    isWearable(item) &&
    level >= item.minLevel &&
    (item.maxLevel === 0 || level <= item.maxLevel) &&
    allows(item.races, wearer.race) &&
    allows(item.classes, wearer.class) &&
    (item.gender === 0 || item.gender === wearer.gender)
  );
}

export function wornOn<Held extends StoredItem>(items: readonly Held[], part: number): Held | undefined {
  return items.find((item) => item.worn && item.slot === part);
}

/** R-EQUIP-2: where it goes. */
export function partFor(items: readonly StoredItem[], { part }: ItemTemplate): number {
  return part === Part.ring && wornOn(items, Part.ring) && !wornOn(items, Part.secondRing) ? Part.secondRing : part;
}

/** R-EQUIP-2: what must come off for it. */
export function displacedBy<Held extends StoredItem>(
  content: Content,
  items: readonly Held[],
  item: ItemTemplate,
): Held[] {
  const part = partFor(items, item);
  const isHand = part === Part.leftHand || part === Part.rightHand;
  const inOtherHand = isHand ? wornOn(items, Part.leftHand + Part.rightHand - part) : undefined;
  const needsBoth = inOtherHand && (item.twoHanded || content.items.get(inOtherHand.tid)?.twoHanded);
  return [wornOn(items, part), needsBoth ? inOtherHand : undefined].filter((worn) => worn !== undefined);
}
