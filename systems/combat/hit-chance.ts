const within = (min: number, max: number, value: number): number => Math.min(max, Math.max(min, value));

/** R-FIGHT-5 */
export function baseHitChance(level: number, attackRating: number, targetLevel: number, dodgeRating: number): number {
  if (attackRating + dodgeRating === 0) return 0;
  return Math.floor((290 * level * attackRating) / ((level + targetLevel) * (attackRating + dodgeRating)));
}

/** R-FIGHT-6. `levelGap` is how far the target's level is above the attacker's. */
export function playerHitChance(base: number, levelGap: number, bonus = 0): number {
  return within(10, 95, bonus + (levelGap > 0 ? 90 - 7 * levelGap : base));
}

/** R-FIGHT-7 */
export function monsterHitChance(base: number, levelGap: number, bonus = 0): number {
  return within(30, 95, bonus + (levelGap > 0 ? Math.max(base, 85 - 3 * levelGap) : base));
}
