/** What must be true of every plan: PDDL3's trajectory constraints, and our `possible`. */
import { substitute } from "./atom.js";
import type { Condition } from "./domain.js";
import { holds, type Interpretation } from "./semantics.js";
import { objectsOfType } from "./types.js";
import type { Parameter } from "./vocabulary.js";

/** It must hold for all values of its `variables`. */
export type Constraint = { readonly variables: readonly Parameter[]; readonly condition: Condition } & (
  | { readonly kind: "always" | "at-most-once" }
  /** Wherever the condition holds, `earlier` has held in a state before that one. */
  | { readonly kind: "sometime-before"; readonly earlier: Condition }
  /** From each reachable state in which `premise` holds, some plan leads to the condition. */
  | { readonly kind: "possible"; readonly premise: Condition }
);

/** It holds if all its constraints do. */
export interface Property {
  readonly name: string;
  readonly constraints: readonly Constraint[];
}

export const TRUE_CONDITION: Condition = { kind: "and", operands: [] };

export const isTrivial = (condition: Condition): boolean => condition.kind === "and" && condition.operands.length === 0;

export const negation = (operand: Condition): Condition =>
  operand.kind === "not" ? operand.operand : { kind: "not", operand };

export function conditionsOf(constraint: Constraint): Condition[] {
  if (constraint.kind === "possible") return [constraint.condition, constraint.premise];
  return constraint.kind === "sometime-before" ? [constraint.condition, constraint.earlier] : [constraint.condition];
}

/** The same as several constraints, with the outer `and` and `forall` of an `always` taken apart. */
export function separated(constraint: Constraint): Constraint[] {
  if (constraint.kind !== "always") return [constraint];
  const { variables, condition } = constraint;
  const negated = condition.kind === "not";
  const inner = negated ? condition.operand : condition;
  const part = (one: Condition, more: readonly Parameter[] = []): Constraint[] =>
    separated({ kind: "always", variables: [...variables, ...more], condition: negated ? negation(one) : one });
  if ("operands" in inner && inner.kind === (negated ? "or" : "and")) return inner.operands.flatMap((one) => part(one));
  if (!("variables" in inner) || inner.kind !== (negated ? "exists" : "forall")) return [constraint];
  const shadows = inner.variables.some(({ name }) => variables.some((outer) => outer.name === name));
  return shadows ? [constraint] : part(inner.body, inner.variables);
}

function substituted(condition: Condition, binding: ReadonlyMap<string, string>): Condition {
  const inner = (part: Condition): Condition => substituted(part, binding);
  switch (condition.kind) {
    case "atom":
      return { ...condition, atom: substitute(condition.atom, binding) };
    case "not":
      return { ...condition, operand: inner(condition.operand) };
    case "and":
    case "or":
      return { ...condition, operands: condition.operands.map(inner) };
    case "imply":
      return { ...condition, premise: inner(condition.premise), conclusion: inner(condition.conclusion) };
    default: {
      const free = [...binding].filter(([variable]) => !condition.variables.some(({ name }) => name === variable));
      return { ...condition, body: substituted(condition.body, new Map(free)) };
    }
  }
}

/** With objects in place of its variables. */
export function ground(constraint: Constraint, binding: ReadonlyMap<string, string>): Constraint {
  const [condition, other] = conditionsOf(constraint).map((one) => substituted(one, binding));
  const { kind } = constraint;
  if (kind === "possible") return { kind, variables: [], condition, premise: other };
  return kind === "sometime-before"
    ? { kind, variables: [], condition, earlier: other }
    : { kind, variables: [], condition };
}

/** Where a sequence of states breaks a constraint. */
export interface Breach {
  readonly constraint: Constraint;
  /** An object for each of its variables. */
  readonly binding: ReadonlyMap<string, string>;
  /** The state that breaks it, which is the number of steps up to there. */
  readonly at: number;
  /** For `at-most-once`: the states in which the condition first held, and first ceased to. */
  readonly earlier: readonly number[];
}

type World = Omit<Interpretation, "state">;

export function* bindingsOf(world: World, variables: readonly Parameter[]): Generator<Map<string, string>> {
  if (variables.length === 0) return yield new Map();
  const [{ name, type }, ...rest] = variables;
  for (const object of objectsOfType(world.types, world.objects, type))
    for (const others of bindingsOf(world, rest)) yield new Map([[name, object], ...others]);
}

/**
 * The earliest breach along some states, straight from PDDL3's definitions, so that it can judge the search's
 * counterexamples. It holds whatever the states are that are not known. States never show that a `possible` is broken.
 */
export function breachOf(
  { constraints }: Property,
  world: World,
  states: readonly (Set<string> | undefined)[],
): Breach | undefined {
  let first: Breach | undefined;
  for (const constraint of constraints.flatMap(separated)) {
    if (constraint.kind === "possible") continue;
    for (const binding of bindingsOf(world, constraint.variables)) {
      const is = (condition: Condition, value: boolean, at: number): boolean => {
        const state = states[at];
        return state !== undefined && holds({ ...world, state }, condition, binding) === value;
      };
      const marks: number[] = [];
      let at = 0;
      for (const value of constraint.kind === "at-most-once" ? [true, false, true] : [constraint.kind !== "always"]) {
        while (at < states.length && !is(constraint.condition, value, at)) at++;
        marks.push(at);
      }
      if (at >= (first?.at ?? states.length)) continue;
      const { earlier } = constraint.kind === "sometime-before" ? constraint : { earlier: undefined };
      if (earlier && !states.slice(0, at).every((_, before) => is(earlier, false, before))) continue;
      first = { constraint, binding, at, earlier: marks.slice(0, -1) };
    }
  }
  return first;
}
