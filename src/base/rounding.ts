/** Rounds halves up, as the rates were typed: in binary, 45 × 0.7 is 31.499999999999996. */
export function roundHalfUp(value: number): number {
  return Math.round(value * (1 + 4 * Number.EPSILON));
}
