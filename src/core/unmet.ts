import { atomText, substitute } from "./atom.js";
import type { Condition } from "./domain.js";
import { holds, type Interpretation } from "./semantics.js";
import { objectsOfType } from "./types.js";

type Binding = ReadonlyMap<string, string>;

function conditionText(condition: Condition, binding: Binding): string {
  const list = (...parts: Condition[]): string =>
    `(${[condition.kind, ...parts.map((part) => conditionText(part, binding))].join(" ")})`;
  switch (condition.kind) {
    case "atom":
      return atomText(substitute(condition.atom, binding));
    case "not":
      return list(condition.operand);
    case "and":
    case "or":
      return list(...condition.operands);
    case "imply":
      return list(condition.premise, condition.conclusion);
    case "forall":
    case "exists": {
      const { kind, variables, body } = condition;
      const outer = new Map([...binding].filter(([term]) => variables.every(({ name }) => name !== term)));
      return `(${kind} (${variables.map(({ name, type }) => `${name} - ${type}`).join(" ")}) ${conditionText(body, outer)})`;
    }
  }
}

function* reasons(
  interpretation: Interpretation,
  condition: Condition,
  binding: Binding,
  wanted: boolean,
): Generator<string> {
  if (holds(interpretation, condition, binding) === wanted) return;
  if (condition.kind === "not") {
    yield* reasons(interpretation, condition.operand, binding, !wanted);
  } else if (condition.kind === "imply") {
    if (!wanted) yield* reasons(interpretation, condition.premise, binding, true);
    yield* reasons(interpretation, condition.conclusion, binding, wanted);
  } else if ("operands" in condition && (condition.kind === "and") === wanted) {
    for (const operand of condition.operands) yield* reasons(interpretation, operand, binding, wanted);
  } else if ("variables" in condition && (condition.kind === "forall") === wanted) {
    const [first, ...variables] = condition.variables;
    if (!first) return yield* reasons(interpretation, condition.body, binding, wanted);
    for (const object of objectsOfType(interpretation.types, interpretation.objects, first.type)) {
      yield* reasons(interpretation, { ...condition, variables }, new Map(binding).set(first.name, object), wanted);
    }
  } else {
    yield conditionText(wanted ? condition : { kind: "not", operand: condition }, binding);
  }
}

/**
 * The parts of a condition that do not hold, in PDDL: ground literals as far as possible. A choice (`or`, `exists`)
 * is given whole, since no one of its alternatives is to blame.
 */
export function unmetParts(
  interpretation: Interpretation,
  condition: Condition,
  binding: Binding = new Map(),
): string[] {
  return [...new Set(reasons(interpretation, condition, binding, true))];
}
