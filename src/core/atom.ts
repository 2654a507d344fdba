/** A predicate followed by its terms: objects, or variables that start with `?`. Equality is the predicate `=`. */
export type Atom = readonly string[];

/** An action's name followed by its arguments. */
export type Step = readonly string[];

export interface Literal {
  readonly atom: Atom;
  readonly positive: boolean;
}

export const EQUALS = "=";

export function isVariable(term: string): boolean {
  return term.startsWith("?");
}

/** Identifies an atom or a step in a set. Names hold no spaces, so different atoms get different keys. */
export function atomKey(atom: Atom): string {
  return atom.join(" ");
}

export function atomOfKey(key: string): Atom {
  return key.split(" ");
}

export function atomText(atom: Atom): string {
  return `(${atom.join(" ")})`;
}

export function literalText({ atom, positive }: Literal): string {
  return positive ? atomText(atom) : `(not ${atomText(atom)})`;
}

/** The inverse of `literalText`. */
export function literalOf(text: string): Literal {
  const positive = !text.startsWith("(not (");
  return { atom: atomOfKey(positive ? text.slice(1, -1) : text.slice("(not (".length, -2)), positive };
}

/** Replaces the terms that `binding` names, and keeps the others. */
export function substitute(atom: Atom, binding: ReadonlyMap<string, string>): Atom {
  return atom.map((term, index) => (index === 0 ? term : (binding.get(term) ?? term)));
}
