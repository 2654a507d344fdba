import { EQUALS } from "../core/atom.js";
import type { Condition, Domain, Effect } from "../core/domain.js";
import { type Formula, partsOf } from "../core/formula.js";

const FLAGS = [
  ":negative-preconditions",
  ":equality",
  ":disjunctive-preconditions",
  ":existential-preconditions",
  ":universal-preconditions",
  ":conditional-effects",
] as const;

type Flag = (typeof FLAGS)[number];

function ownFlags(condition: Formula): Flag[] {
  switch (condition.kind) {
    case "atom":
      return condition.atom[0] === EQUALS ? [":equality"] : [];
    case "not":
      // PDDL's grammar counts the negation of anything but an atom as a disjunction.
      return condition.operand.kind === "atom"
        ? [":negative-preconditions"]
        : [":negative-preconditions", ":disjunctive-preconditions"];
    case "or":
    case "imply":
      return [":disjunctive-preconditions"];
    case "exists":
      return [":existential-preconditions"];
    case "forall":
      return [":universal-preconditions"];
    default:
      return [];
  }
}

function conditionFlags(condition: Formula): Flag[] {
  return [...ownFlags(condition), ...partsOf(condition).flatMap(conditionFlags)];
}

function effectFlags(effect: Effect): Flag[] {
  if (effect.kind === "and") return effect.operands.flatMap(effectFlags);
  if (effect.kind === "forall") return [":conditional-effects", ...effectFlags(effect.body)];
  if (effect.kind !== "when") return [];
  return [":conditional-effects", ...conditionFlags(effect.condition), ...effectFlags(effect.body)];
}

/** The requirements that a domain's conditions and effects call for, and no others. */
export function requirementsOf({ actions, axioms = [] }: Domain): string[] {
  const conditions: Condition[] = [
    ...actions.map(({ precondition }) => precondition),
    ...axioms.map(({ body }) => body),
  ];
  const used = new Set([
    ...conditions.flatMap(conditionFlags),
    ...actions.flatMap(({ effect }) => effectFlags(effect)),
  ]);
  return FLAGS.filter((flag) => used.has(flag));
}
