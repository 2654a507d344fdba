const Z = 1.959964;

/** Wilson's 95% interval for a rate, which stays sound for few trials and at 0% and 100%. */
export function wilson(hits: number, trials: number): [low: number, high: number] {
  const centre = (hits + Z ** 2 / 2) / (trials + Z ** 2);
  const half = (Z * Math.sqrt((hits * (trials - hits)) / trials + Z ** 2 / 4)) / (trials + Z ** 2);
  return [hits === 0 ? 0 : centre - half, hits === trials ? 1 : centre + half];
}

/** A probability to six decimals, without making a certainty of what is only close to one. */
export function rounded(probability: number): number {
  return Math.min(0.999999, Math.max(0.000001, Number(probability.toFixed(6))));
}

/** A share is null if there was nothing to count. */
export function percent(share: number | null, decimals = 0): string {
  return share === null ? "n/a" : `${(100 * share).toFixed(decimals)}%`;
}

/** A percentage that never reads as a certainty. */
export function probabilityText(probability: number): string {
  return probability > 0.99 ? "over 99%" : probability < 0.01 ? "under 1%" : percent(probability);
}

/** Of a yes or no, in bits. */
export function entropy(chance: number): number {
  return chance <= 0 || chance >= 1 ? 0 : -chance * Math.log2(chance) - (1 - chance) * Math.log2(1 - chance);
}
