import { entropy } from "../../../core/statistics.js";

/** The expected information, in bits, in a yes or no whose truth has this chance and that is wrong with `noise`. */
export function gainOf(noise: number): (chance: number) => number {
  const lost = entropy(noise);
  return (chance) => entropy(noise + (1 - 2 * noise) * chance) - lost;
}
