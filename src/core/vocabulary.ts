import type { Atom } from "./atom.js";
import type { Objects, TypeTree } from "./types.js";

export type { Objects };

export interface Parameter {
  /** With its leading `?`. */
  readonly name: string;
  /** A type's name, or the text `(either a b)`. */
  readonly type: string;
}

export interface Signature {
  readonly name: string;
  readonly parameters: readonly Parameter[];
}

export interface Predicate extends Signature {
  /** Its atoms follow from the others by rules, so they can be observed but not set. The rules are no part of this. */
  readonly derived?: true;
}

/** A ground atom, with the types of its objects. */
export interface TypedAtom {
  readonly atom: Atom;
  readonly types: readonly string[];
}

/** All that a learner may know of a domain: its names and types, and nothing of what the actions do. */
export interface Vocabulary {
  readonly name: string;
  readonly types: TypeTree;
  readonly constants: Objects;
  readonly predicates: readonly Predicate[];
  /** Numeric functions, which only action costs use. */
  readonly functions: readonly Signature[];
  readonly actions: readonly Signature[];
  /** The atoms that the problems of an assessment hold although they do not fit their predicates. */
  readonly illTyped?: readonly TypedAtom[];
}

/** A copy without preconditions, effects, costs or axioms, so that they cannot reach a learner. */
export function vocabularyOf({ name, types, constants, predicates, functions, actions }: Vocabulary): Vocabulary {
  const signatures = actions.map((action) => ({ name: action.name, parameters: action.parameters }));
  return { name, types, constants, predicates, functions, actions: signatures };
}

export function derivedNames({ predicates }: Pick<Vocabulary, "predicates">): Set<string> {
  return new Set(predicates.filter(({ derived }) => derived).map(({ name }) => name));
}

export function bind(action: Signature, args: readonly string[]): Map<string, string> {
  return new Map(action.parameters.map(({ name }, index) => [name, args[index]]));
}
