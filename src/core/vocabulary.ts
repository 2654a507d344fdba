import type { TypeTree } from "./types.js";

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

/** Each object's type. */
export type Objects = ReadonlyMap<string, string>;

/** All that a learner may know of a domain: its names and types, and nothing of what the actions do. */
export interface Vocabulary {
  readonly name: string;
  readonly types: TypeTree;
  readonly constants: Objects;
  readonly predicates: readonly Signature[];
  /** Numeric functions, which only action costs use. */
  readonly functions: readonly Signature[];
  readonly actions: readonly Signature[];
}

/** A copy without preconditions, effects or costs, so that they cannot reach a learner. */
export function vocabularyOf({ name, types, constants, predicates, functions, actions }: Vocabulary): Vocabulary {
  const signatures = actions.map((action) => ({ name: action.name, parameters: action.parameters }));
  return { name, types, constants, predicates, functions, actions: signatures };
}

export function bind(action: Signature, args: readonly string[]): Map<string, string> {
  return new Map(action.parameters.map(({ name }, index) => [name, args[index]]));
}
