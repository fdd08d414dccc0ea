// Classes and properties travel as hashes of their names.

export const AVATAR_CLASSES: readonly string[] = ['Fighter', 'Ranger', 'Warlock'].flatMap((className) =>
  ['Male', 'Female'].map((gender) => `avatar.classes.${className}${gender}`),
);

/** In the order of their numbers, from 1. */
export const INVENTORIES = ['avatar.base.Inventory', 'avatar.base.Bank', 'avatar.base.TradeInventory'];

const KNOWN = [
  AVATAR_CLASSES,
  INVENTORIES,
  ['Player', 'Avatar', 'Modifiers', 'Manipulators', 'UnitBehavior', 'Skills', 'Equipment', 'UnitContainer'],
  ['Inventory', 'QuestManager', 'DialogManager', 'AvatarMetrics', 'WorldEntity', 'Manipulator'],
  ['avatar.base.UnitBehavior', 'avatar.base.skills', 'avatar.base.Equipment'],
  ['Name', 'Skin', 'Face', 'FaceFeature', 'Hair', 'HairColor', 'Level', 'IDGenerator'],
  ['TotalWorldTime', 'LastKnownQueueLevel', 'HasBlingGnome'],
].flat();

/** djb2 of the lower-case name, never 0. Also accepts the `#` form that `nameOfHash` returns. */
export function hashOf(name: string): number {
  if (/^#[\da-f]{8}$/.test(name)) return Number.parseInt(name.slice(1), 16);
  let hash = 5381;
  for (const character of name.toLowerCase()) hash = (hash * 33 + character.charCodeAt(0)) >>> 0;
  return hash || 1;
}

const BY_HASH = new Map(KNOWN.map((name) => [hashOf(name), name]));

/** Returns `#` and eight hex digits if the name is not known. */
export function nameOfHash(hash: number): string {
  return BY_HASH.get(hash) ?? `#${hash.toString(16).padStart(8, '0')}`;
}

/** Names are case-insensitive. Returns a known name in its usual spelling. */
export function usualName(name: string): string {
  return KNOWN.find((known) => known.length === name.length && known.toLowerCase() === name.toLowerCase()) ?? name;
}
