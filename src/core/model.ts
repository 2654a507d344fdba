import type { Literal } from "./atom.js";
import type { Action, Condition, CostTerm, Domain, Effect } from "./domain.js";
import { UnsupportedError } from "./errors.js";
import type { Signature, Vocabulary } from "./vocabulary.js";

/** An action of the model class: a conjunctive precondition and unconditional effects. */
export interface ActionModel extends Signature {
  readonly precondition: readonly Literal[];
  /** Deletes come before adds: an atom both deleted and added ends up true. */
  readonly effect: readonly Literal[];
  readonly cost: readonly CostTerm[];
}

export interface Model extends Vocabulary {
  readonly actions: readonly ActionModel[];
}

/** Answers do not show costs. Without any, a planner that minimises them would take every plan to be optimal. */
export function unitCost({ functions }: Vocabulary): CostTerm[] {
  return functions.some(({ name }) => name === "total-cost") ? [1] : [];
}

/** The literals of a condition that is a conjunction of them, however it is written. */
export function conjuncts(condition: Condition, positive = true): Literal[] | undefined {
  if (condition.kind === "atom") return [{ atom: condition.atom, positive }];
  if (condition.kind === "not") return conjuncts(condition.operand, !positive);
  if (condition.kind !== "and" && condition.kind !== "or") return undefined;
  if ((condition.kind === "and") !== positive && condition.operands.length !== 1) return undefined;
  return joined(condition.operands.map((operand) => conjuncts(operand, positive)));
}

export function conjunction(literals: readonly Literal[]): Condition {
  const operands = literals.map(
    ({ atom, positive }): Condition =>
      positive ? { kind: "atom", atom } : { kind: "not", operand: { kind: "atom", atom } },
  );
  return { kind: "and", operands };
}

function changes(effect: Effect): Literal[] | undefined {
  if (effect.kind === "add" || effect.kind === "delete")
    return [{ atom: effect.atom, positive: effect.kind === "add" }];
  return effect.kind === "and" ? joined(effect.operands.map(changes)) : undefined;
}

function joined(parts: (Literal[] | undefined)[]): Literal[] | undefined {
  return parts.every((part) => part !== undefined) ? parts.flat() : undefined;
}

/** Whether `modelOf` takes it. */
export function isStrips({ actions, axioms = [] }: Domain): boolean {
  return axioms.length === 0 && actions.every(({ precondition, effect }) => conjuncts(precondition) && changes(effect));
}

/** Throws an `InputError` that starts with `source` if the domain is outside the model class. */
export function modelOf(domain: Domain, source: string): Model {
  const [axiom] = domain.axioms ?? [];
  if (axiom)
    throw new UnsupportedError(`${source}: predicate ${axiom.name} is derived by a rule; a model has no rules`);
  const actions = domain.actions.map((action): ActionModel => {
    const precondition = conjuncts(action.precondition);
    const effect = changes(action.effect);
    if (precondition && effect) return { ...action, precondition, effect };
    const feature = precondition
      ? "a conditional or quantified effect"
      : "a disjunction or quantifier in its precondition";
    throw new UnsupportedError(
      `${source}: action ${action.name} has ${feature}; a model has only conjunctions of literals and plain effects`,
    );
  });
  return { ...domain, actions };
}

export function domainOf(model: Model): Domain {
  const actions = model.actions.map(
    (action): Action => ({
      ...action,
      precondition: conjunction(action.precondition),
      effect: {
        kind: "and",
        operands: action.effect.map(({ atom, positive }) => ({ kind: positive ? "add" : "delete", atom })),
      },
    }),
  );
  return { ...model, actions };
}
