/** Whole shares that add up to `whole`, each within 1 of its exact part. With no weight at all, the last gets it all. */
export function apportion(whole: number, weights: readonly number[]): number[] {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  let [weighed, given] = [0, 0];
  return weights.map((weight, index) => {
    weighed += weight;
    const isRest = total > 0 ? weighed >= total : index === weights.length - 1;
    const share = (isRest ? whole : Math.floor((whole * weighed) / (total || 1))) - given;
    given += share;
    return share;
  });
}
