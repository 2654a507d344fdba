/** Which possible preconditions and effects can make no difference where the invariants hold. */
import { Aliasing } from "../../core/aliasing.js";
import { type Literal, literalText } from "../../core/atom.js";
import type { Inferred } from "./infer.js";
import { type ActionBounds, type Invariant, negated } from "./invariant.js";
import { Prover, type Situation } from "./prover.js";
import type { StatesSeen } from "./states-seen.js";

type Part = "precondition" | "effect";

/**
 * A model within the bounds behaves the same with or without any set of the literals that `isIrrelevant` accepts.
 * `used` gathers few invariants that suffice to show it.
 */
export class Relevance {
  readonly used: Invariant[] = [];
  private readonly withAll: Prover;

  constructor(private readonly inferred: Inferred) {
    this.withAll = new Prover(inferred.seen, inferred.invariants);
  }

  isIrrelevant(action: ActionBounds, part: Part, literal: Literal): boolean {
    if (this.inferred.invariants.length === 0) return false;
    // The action needs one literal of each alternative, so they cannot all go, even if each implies the others.
    const same = (other: Literal): boolean => literalText(other) === literalText(literal);
    if (part === "precondition" && action.alternatives.some((cases) => cases.some(same))) return false;
    const shows = (prover: Prover): boolean => {
      for (const situation of whereItMatters(this.inferred.seen, action, part, literal))
        if (!prover.excludes(action, situation)) return false;
      return true;
    };
    return shows(this.withAll) && this.useEnough(shows);
  }

  /** Adds invariants to `used` until they show it. Each is the last of the shortest prefix that would do. */
  private useEnough(shows: (prover: Prover) => boolean): boolean {
    const { seen, invariants } = this.inferred;
    const added: Invariant[] = [];
    const suffices = (prefix: number): boolean =>
      shows(new Prover(seen, [...this.used, ...added, ...invariants.slice(0, prefix)]));
    for (let enough = invariants.length; !suffices(0); ) {
      if (enough === 0) return false;
      for (let tooFew = 0; enough - tooFew > 1; ) {
        const middle = (tooFew + enough) >> 1;
        if (suffices(middle)) enough = middle;
        else tooFew = middle;
      }
      added.push(invariants[--enough]);
    }
    this.used.push(...added);
    return true;
  }
}

function* whereItMatters(
  { vocabulary }: StatesSeen,
  action: ActionBounds,
  part: Part,
  literal: Literal,
): Generator<Situation> {
  const none = Aliasing.none(vocabulary, action);
  yield { aliasing: none, literals: [negated(literal)], apart: [] };
  if (part === "precondition" || !literal.positive) return;
  // An add also matters where it undoes a delete of the same atom.
  for (const { atom, positive } of action.possibleEffects) {
    const aliasing = !positive && none.unify(atom, literal.atom);
    if (aliasing) yield { aliasing, literals: [literal], apart: [] };
  }
}
