import type { Effect } from "../core/domain.js";
import type { Formula, LiftedLiteral, Scope } from "./formula.js";

/** For all values of `variables` that meet the `parts`, the `literals` come about. */
export interface ConditionalEffect {
  readonly variables: readonly number[];
  readonly parts: readonly Formula[];
  readonly literals: readonly LiftedLiteral[];
}

/** Flattens the nested `forall` and `when` around each literal. Inner effects come before those around them. */
export function conditionalEffects(
  whole: Effect,
  scope: Scope,
  variables: readonly number[] = [],
  parts: readonly Formula[] = [],
): ConditionalEffect[] {
  const nested: ConditionalEffect[] = [];
  const literals: LiftedLiteral[] = [];
  const add = (effect: Effect): void => {
    if (effect.kind === "and") for (const operand of effect.operands) add(operand);
    else if (effect.kind === "when")
      nested.push(
        ...conditionalEffects(effect.body, scope, variables, [...parts, ...scope.conjuncts(effect.condition)]),
      );
    else if (effect.kind === "forall") {
      const inner = scope.declare(effect.variables);
      nested.push(...conditionalEffects(effect.body, inner, [...variables, ...inner.variables], parts));
    } else literals.push(scope.literal(effect.atom, effect.kind === "add"));
  };
  add(whole);
  return literals.length > 0 ? [...nested, { variables, parts, literals }] : nested;
}
