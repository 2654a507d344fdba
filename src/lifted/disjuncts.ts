import { type Formula, isLiteral } from "./formula.js";

/** Some values of `variables` meet all the `parts`. */
export interface Disjunct {
  readonly variables: readonly number[];
  readonly parts: readonly Formula[];
}

const MOST_DISJUNCTS = 32;
/** A join lists every witness, so each variable that is moved out of its quantifier multiplies the work. */
const MOST_VARIABLES = 3;

/**
 * A conjunction as alternatives, of which one holds just when it does. A join cannot look into an `or` or an `exists`,
 * so this opens them, as far as the result stays small. An `or` is opened only if all its alternatives are `useful`.
 */
export function disjuncts(parts: readonly Formula[], useful: (one: Disjunct) => boolean = () => true): Disjunct[] {
  const opened = (part: Formula): Disjunct[] | undefined => {
    if (isLiteral(part)) return undefined;
    if (part.positive) {
      return disjuncts(part.parts, useful).map((one) => ({ ...one, variables: [...part.variables, ...one.variables] }));
    }
    if (part.variables.length > 0) return undefined;
    const choices = part.parts.flatMap((one) => disjuncts([{ ...one, positive: !one.positive }], useful));
    return choices.every(useful) ? choices : undefined;
  };
  const mostVariables = (some: readonly Disjunct[]): number =>
    some.reduce((most, { variables }) => Math.max(most, variables.length), 0);

  let heads: Disjunct[] = [{ variables: [], parts: parts.filter(isLiteral) }];
  for (const part of parts.filter((one) => !isLiteral(one))) {
    const choices = opened(part);
    const small =
      choices &&
      heads.length * choices.length <= MOST_DISJUNCTS &&
      mostVariables(heads) + mostVariables(choices) <= MOST_VARIABLES;
    const tails = small ? choices : [{ variables: [], parts: [part] }];
    heads = heads.flatMap((head) =>
      tails.map((tail) => ({
        variables: [...head.variables, ...tail.variables],
        parts: [...head.parts, ...tail.parts],
      })),
    );
  }
  return heads;
}
