/** A step promises to show the more, the less its action has been tried on arguments and in states of its kind. */
import { type Colouring, mix } from "./colouring.js";

/** A kind of step. Coarse kinds are few and weigh much, and fine ones are many and weigh little. */
export interface Kind {
  readonly key: number;
  readonly weight: number;
}

/** The weight of the heaviest kind that has not been met, and up to as much again for the others. */
export function noveltyOf(lists: readonly (readonly Kind[])[], isMet: (key: number) => boolean): number {
  let [most, sum] = [0, 0];
  for (const list of lists) {
    for (const { key, weight } of list) {
      if (isMet(key)) continue;
      most = Math.max(most, weight);
      sum += weight;
    }
  }
  return noveltyFrom(most, sum);
}

/** The same, from the greatest of the weights and their sum. */
export function noveltyFrom(most: number, sum: number): number {
  return most + Math.min(most, 0.1 * (sum - most));
}

/** A kind for each colour that some object of a state has. `weights` are by depth, and `salt` tells uses apart. */
export function kindsInState({ colours }: Colouring, salt: number, weights: readonly number[]): Kind[] {
  return weights.flatMap((weight, depth) =>
    [...new Set(colours[depth])].map((colour) => ({ key: mix(colour, salt), weight })),
  );
}
