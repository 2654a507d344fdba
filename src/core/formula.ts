// Walks over conditions and effects.
import type { Literal } from "./atom.js";
import type { Condition, Effect } from "./domain.js";

export type Formula = Condition | Effect;

/** The formulas directly inside one, in the order that PDDL writes them. */
export function partsOf(formula: Formula): readonly Formula[] {
  switch (formula.kind) {
    case "atom":
    case "add":
    case "delete":
      return [];
    case "not":
      return [formula.operand];
    case "and":
    case "or":
      return formula.operands;
    case "imply":
      return [formula.premise, formula.conclusion];
    case "when":
      return [formula.condition, formula.body];
    case "forall":
    case "exists":
      return [formula.body];
  }
}

/** Each atom of a condition, with the sign that it has once the negations are moved inward. */
export function literalsIn(condition: Condition, positive = true): Literal[] {
  switch (condition.kind) {
    case "atom":
      return [{ atom: condition.atom, positive }];
    case "not":
      return literalsIn(condition.operand, !positive);
    case "and":
    case "or":
      return condition.operands.flatMap((operand) => literalsIn(operand, positive));
    case "imply":
      return [...literalsIn(condition.premise, !positive), ...literalsIn(condition.conclusion, positive)];
    case "forall":
    case "exists":
      return literalsIn(condition.body, positive);
  }
}

/** Each atom that an effect may add or delete, whatever the conditions around it. */
export function changesIn(effect: Effect): Literal[] {
  if ("atom" in effect) return [{ atom: effect.atom, positive: effect.kind === "add" }];
  return effect.kind === "and" ? effect.operands.flatMap(changesIn) : changesIn(effect.body);
}

/** The condition of each `when` in an effect. */
export function conditionsIn(effect: Effect): Condition[] {
  if ("atom" in effect) return [];
  if (effect.kind === "and") return effect.operands.flatMap(conditionsIn);
  return [...(effect.kind === "when" ? [effect.condition] : []), ...conditionsIn(effect.body)];
}
