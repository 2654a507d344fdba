/**
 * The meaning of conditions and effects, straight from their definitions. It judges the planner's plans and, in the
 * tests, the matcher of `lifted`, so it must share no code with either.
 */
import { atomKey, EQUALS, substitute } from "./atom.js";
import type { Action, Condition, Effect } from "./domain.js";
import { objectsOfType, type TypeTree } from "./types.js";
import { bind, type Objects, type Parameter } from "./vocabulary.js";

/** A state, as the `atomKey` of each true atom, with the objects that quantifiers range over. */
export interface Interpretation {
  readonly types: TypeTree;
  readonly objects: Objects;
  readonly state: Set<string>;
}

type Binding = ReadonlyMap<string, string>;

/** Each way to extend `binding` by giving `variables` objects of their types. */
export function* extensions(
  { types, objects }: Omit<Interpretation, "state">,
  variables: readonly Parameter[],
  binding: Binding,
): Generator<Binding> {
  const choices = variables.map(({ type }) => objectsOfType(types, objects, type));
  function* from(at: number, given: Binding): Generator<Binding> {
    if (at === variables.length) yield given;
    else for (const object of choices[at]) yield* from(at + 1, new Map(given).set(variables[at].name, object));
  }
  yield* from(0, binding);
}

export function holds(interpretation: Interpretation, condition: Condition, binding: Binding = new Map()): boolean {
  switch (condition.kind) {
    case "atom": {
      const atom = substitute(condition.atom, binding);
      return atom[0] === EQUALS ? atom[1] === atom[2] : interpretation.state.has(atomKey(atom));
    }
    case "not":
      return !holds(interpretation, condition.operand, binding);
    case "and":
      return condition.operands.every((operand) => holds(interpretation, operand, binding));
    case "or":
      return condition.operands.some((operand) => holds(interpretation, operand, binding));
    case "imply":
      return !holds(interpretation, condition.premise, binding) || holds(interpretation, condition.conclusion, binding);
    case "forall":
    case "exists": {
      const decisive = condition.kind === "exists";
      for (const inner of extensions(interpretation, condition.variables, binding)) {
        if (holds(interpretation, condition.body, inner) === decisive) return decisive;
      }
      return !decisive;
    }
  }
}

function collect(
  interpretation: Interpretation,
  effect: Effect,
  binding: Binding,
  into: Record<"add" | "delete", string[]>,
): void {
  switch (effect.kind) {
    case "add":
    case "delete":
      into[effect.kind].push(atomKey(substitute(effect.atom, binding)));
      break;
    case "and":
      for (const operand of effect.operands) collect(interpretation, operand, binding, into);
      break;
    case "when":
      if (holds(interpretation, effect.condition, binding)) collect(interpretation, effect.body, binding, into);
      break;
    case "forall":
      for (const inner of extensions(interpretation, effect.variables, binding))
        collect(interpretation, effect.body, inner, into);
  }
}

/** Carries out one step in place, or returns false. An atom both added and deleted ends up true. */
export function apply(interpretation: Interpretation, action: Action, args: readonly string[]): boolean {
  const binding = bind(action, args);
  if (!holds(interpretation, action.precondition, binding)) return false;
  const changes: Record<"add" | "delete", string[]> = { add: [], delete: [] };
  collect(interpretation, action.effect, binding, changes);
  for (const key of changes.delete) interpretation.state.delete(key);
  for (const key of changes.add) interpretation.state.add(key);
  return true;
}
