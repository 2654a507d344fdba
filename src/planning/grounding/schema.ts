import type { Relation } from "./relation.js";

export const UNBOUND = -1;

/** An atom of a rule, whose terms are slots of a binding. */
export interface Pattern {
  readonly relation: Relation;
  readonly slots: readonly number[];
}

/** A conjunction of literals, as a join needs it. */
export interface Schema {
  /** The binding with only the constants filled in. */
  readonly blank: Int32Array;
  /** By variable, then by object: 1 if it is of the right type. */
  readonly admits: readonly Int32Array[];
  /** The atoms that must be true, and the type of each wanted variable that is in none of them. */
  readonly required: readonly Pattern[];
  readonly forbidden: readonly Pattern[];
}
