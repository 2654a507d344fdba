/** In bits. */
function entropy(chance: number): number {
  return chance <= 0 || chance >= 1 ? 0 : -chance * Math.log2(chance) - (1 - chance) * Math.log2(1 - chance);
}

/** The expected information, in bits, in a yes or no whose truth has this chance and that is wrong with `noise`. */
export function gainOf(noise: number): (chance: number) => number {
  const lost = entropy(noise);
  return (chance) => entropy(noise + (1 - 2 * noise) * chance) - lost;
}
