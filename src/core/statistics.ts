const Z = 1.959964;

/** Wilson's 95% interval for a rate, which stays sound for few trials and at 0% and 100%. */
export function wilson(hits: number, trials: number): [low: number, high: number] {
  const centre = (hits + Z ** 2 / 2) / (trials + Z ** 2);
  const half = (Z * Math.sqrt((hits * (trials - hits)) / trials + Z ** 2 / 4)) / (trials + Z ** 2);
  return [hits === 0 ? 0 : centre - half, hits === trials ? 1 : centre + half];
}
