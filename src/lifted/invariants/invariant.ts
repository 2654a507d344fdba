import { type Atom, EQUALS, type Literal } from "../../core/atom.js";
import type { Parameter, Signature } from "../../core/vocabulary.js";

/** No step changes an atom of this predicate. */
export interface Static {
  readonly kind: "static";
  readonly predicate: string;
}

/**
 * No objects make these literals true together. There are one or two on atoms, and perhaps an inequality after them:
 * "one place at a time" is `(at ?a)`, `(at ?b)` and `(not (= ?a ?b))`.
 */
export interface Mutex {
  readonly kind: "mutex";
  readonly variables: readonly Parameter[];
  readonly literals: readonly Literal[];
}

export type Invariant = Static | Mutex;

/** What is known of an action whose model is partly open. An invariant has to hold for every model within it. */
export interface ActionBounds extends Signature {
  readonly required: readonly Literal[];
  /** The action also requires at least one literal of each of these. */
  readonly alternatives: readonly (readonly Literal[])[];
  readonly certainEffects: readonly Literal[];
  /** The certain ones included. */
  readonly possibleEffects: readonly Literal[];
  /** If the action deletes an atom of one of these lists, it also adds one. Steps with equal arguments show this. */
  readonly restored: readonly (readonly Atom[])[];
}

export const negated = ({ atom, positive }: Literal): Literal => ({ atom, positive: !positive });

export const isEquality = ({ atom }: Literal): boolean => atom[0] === EQUALS;
