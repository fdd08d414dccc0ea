/**
 * Rounds a product of decimal rates, taking halves up. In binary 45 × 0.7 comes to 31.499999999999996,
 * and a rate is meant as it was typed.
 */
export function roundHalfUp(value: number): number {
  return Math.round(value * (1 + 4 * Number.EPSILON));
}
