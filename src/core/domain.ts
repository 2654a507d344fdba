import type { Atom } from "./atom.js";
import type { Objects, Parameter, Signature, Vocabulary } from "./vocabulary.js";

export type Condition =
  | { readonly kind: "atom"; readonly atom: Atom }
  | { readonly kind: "not"; readonly operand: Condition }
  | { readonly kind: "and" | "or"; readonly operands: readonly Condition[] }
  | { readonly kind: "imply"; readonly premise: Condition; readonly conclusion: Condition }
  | { readonly kind: "forall" | "exists"; readonly variables: readonly Parameter[]; readonly body: Condition };

export type Effect =
  | { readonly kind: "add" | "delete"; readonly atom: Atom }
  | { readonly kind: "and"; readonly operands: readonly Effect[] }
  | { readonly kind: "when"; readonly condition: Condition; readonly body: Effect }
  | { readonly kind: "forall"; readonly variables: readonly Parameter[]; readonly body: Effect };

/** What one `(increase (total-cost) ...)` adds: a number, or a function applied to terms. */
export type CostTerm = number | Atom;

export interface Action extends Signature {
  readonly precondition: Condition;
  readonly effect: Effect;
  readonly cost: readonly CostTerm[];
}

/** A rule of the derived predicate `name`: its atom over the parameters is true wherever the body is. */
export interface Axiom extends Signature {
  readonly body: Condition;
}

/** Any domain that a simulated agent can follow. Those within the model class convert to a `Model`. */
export interface Domain extends Vocabulary {
  readonly actions: readonly Action[];
  /** A learned domain has none, even where its vocabulary has derived predicates. */
  readonly axioms?: readonly Axiom[];
}

export interface Problem {
  readonly name: string;
  /** The domain's constants included. */
  readonly objects: Objects;
  readonly init: readonly Atom[];
  readonly goal: Condition;
  /** The value of each ground function term, by its `atomKey`. */
  readonly values: ReadonlyMap<string, number>;
  /** Whether the metric minimises `total-cost`. Without it every step costs 1. */
  readonly minimizesCost: boolean;
}
