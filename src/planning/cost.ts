import { type Atom, atomKey, substitute } from "../core/atom.js";
import type { CostTerm, Problem } from "../core/domain.js";
import { bind, type Signature } from "../core/vocabulary.js";

type Priced = Signature & { readonly cost: readonly CostTerm[] };

/** Otherwise every step costs 1. A learned model has no costs, and under a metric all its plans would be free. */
export function countsCosts(actions: readonly Priced[], problem: Problem): boolean {
  return problem.minimizesCost && actions.some(({ cost }) => cost.length > 0);
}

/** The cost of a step, or else the term of it that has no value. As in PDDL 2.1, such a step cannot be taken. */
export function stepCost(action: Priced, args: readonly string[], problem: Problem): number | Atom {
  const binding = bind(action, args);
  let total = 0;
  for (const term of action.cost) {
    if (typeof term === "number") {
      total += term;
      continue;
    }
    const ground = substitute(term, binding);
    const value = problem.values.get(atomKey(ground));
    if (value === undefined) return ground;
    total += value;
  }
  return total;
}

/** A sum of costs without the noise of binary fractions: 0.1 and 0.2 make 0.3. */
export function rounded(cost: number): number {
  return Number.isInteger(cost) ? cost : Number(cost.toPrecision(12));
}
