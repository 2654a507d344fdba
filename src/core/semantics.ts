import { atomKey, EQUALS, substitute } from "./atom.js";
import type { Action, Condition, Effect } from "./domain.js";
import { objectsOfType, type TypeTree } from "./types.js";
import { bind, type Objects, type Parameter } from "./vocabulary.js";

/** A state, as the `atomKey` of each true atom, with the objects that quantifiers range over. */
export interface World {
  readonly types: TypeTree;
  readonly objects: Objects;
  readonly state: Set<string>;
}

type Binding = ReadonlyMap<string, string>;

function* extensions(world: World, variables: readonly Parameter[], binding: Binding): Generator<Binding> {
  if (variables.length === 0) {
    yield binding;
    return;
  }
  const [{ name, type }, ...rest] = variables;
  for (const object of objectsOfType(world.types, world.objects, type)) {
    yield* extensions(world, rest, new Map(binding).set(name, object));
  }
}

export function holds(world: World, condition: Condition, binding: Binding = new Map()): boolean {
  switch (condition.kind) {
    case "atom": {
      const atom = substitute(condition.atom, binding);
      return atom[0] === EQUALS ? atom[1] === atom[2] : world.state.has(atomKey(atom));
    }
    case "not":
      return !holds(world, condition.operand, binding);
    case "and":
      return condition.operands.every((operand) => holds(world, operand, binding));
    case "or":
      return condition.operands.some((operand) => holds(world, operand, binding));
    case "imply":
      return !holds(world, condition.premise, binding) || holds(world, condition.conclusion, binding);
    case "forall":
    case "exists": {
      const decisive = condition.kind === "exists";
      for (const inner of extensions(world, condition.variables, binding)) {
        if (holds(world, condition.body, inner) === decisive) return decisive;
      }
      return !decisive;
    }
  }
}

function collect(world: World, effect: Effect, binding: Binding, into: Record<"add" | "delete", string[]>): void {
  switch (effect.kind) {
    case "add":
    case "delete":
      into[effect.kind].push(atomKey(substitute(effect.atom, binding)));
      break;
    case "and":
      for (const operand of effect.operands) collect(world, operand, binding, into);
      break;
    case "when":
      if (holds(world, effect.condition, binding)) collect(world, effect.body, binding, into);
      break;
    case "forall":
      for (const inner of extensions(world, effect.variables, binding)) collect(world, effect.body, inner, into);
  }
}

/** Carries out one step in place, or returns false. An atom both added and deleted ends up true. */
export function apply(world: World, action: Action, args: readonly string[]): boolean {
  const binding = bind(action, args);
  if (!holds(world, action.precondition, binding)) return false;
  const changes: Record<"add" | "delete", string[]> = { add: [], delete: [] };
  collect(world, action.effect, binding, changes);
  for (const key of changes.delete) world.state.delete(key);
  for (const key of changes.add) world.state.add(key);
  return true;
}
