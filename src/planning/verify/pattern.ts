/** What a counterexample to a constraint looks like. */
import type { Condition } from "../../core/domain.js";
import { type Constraint, negation } from "../../core/property.js";
import type { Parameter } from "../../core/vocabulary.js";

/** Conditions, or the facts that stand for them once they are ground. */
export interface Shape<Test> {
  /** The plan passes through a state that meets each in turn, and ends at the last. One state may meet several. */
  readonly stages: readonly Test[];
  /** It holds in every state but the last. */
  readonly meanwhile?: Test;
  /** No plan leads from the last state to this. There is then just one stage. */
  readonly lost?: Test;
}

/** A counterexample has this shape for some values of the variables. */
export interface Pattern extends Shape<Condition> {
  readonly variables: readonly Parameter[];
}

export function patternOf(constraint: Constraint): Pattern {
  const { variables, condition } = constraint;
  switch (constraint.kind) {
    case "always":
      return { variables, stages: [negation(condition)] };
    case "at-most-once":
      return { variables, stages: [condition, negation(condition), condition] };
    case "sometime-before":
      return { variables, stages: [condition], meanwhile: negation(constraint.earlier) };
    case "possible":
      return { variables, stages: [constraint.premise], lost: condition };
  }
}

export function testsOf<Test>({ stages, meanwhile, lost }: Shape<Test>): Test[] {
  return [...stages, ...[meanwhile, lost].filter((test) => test !== undefined)];
}

export function mapped<From, To>({ stages, meanwhile, lost }: Shape<From>, map: (test: From) => To): Shape<To> {
  return {
    stages: stages.map((stage) => map(stage)),
    meanwhile: meanwhile === undefined ? undefined : map(meanwhile),
    lost: lost === undefined ? undefined : map(lost),
  };
}
