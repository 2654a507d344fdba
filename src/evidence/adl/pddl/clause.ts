/** Rules with names and types in place of numbers. */
import { type Atom, EQUALS, isVariable } from "../../../core/atom.js";
import { commonSubtype, isA, membersOf, ROOT_TYPE } from "../../../core/types.js";
import type { Parameter, Vocabulary } from "../../../core/vocabulary.js";
import { EQUALITY } from "../../../lifted/formula.js";
import { ownVariables, type Rule, type RuleAtom, typesWanted } from "../../rules/rule.js";

export interface NamedAtom {
  readonly atom: Atom;
  readonly source?: RuleAtom;
}

export interface Clause {
  readonly variables: readonly Parameter[];
  readonly atoms: readonly NamedAtom[];
  readonly exceptions: readonly Clause[];
}

/**
 * Names a rule's variables, and those of a head with the types `head`. Rules of the same shape get the same names.
 * `outer` has the parameters, or all that is in scope. Also returns what stands for each variable.
 */
export function clauseOf(
  vocabulary: Vocabulary,
  one: Rule,
  outer: readonly Parameter[],
  head: readonly string[] = [],
  taken: readonly string[] = outer.map(({ name }) => name),
): { clause: Clause; terms: readonly Parameter[] } {
  const { types, predicates } = vocabulary;
  const constants = [...vocabulary.constants].map(([name, type]) => ({ name, type }));
  const first = one.first - head.length;
  const terms = outer.slice(0, first);
  const termOf = (term: number): Parameter => (term < 0 ? constants[~term] : terms[term]);
  const variables: Parameter[] = [];
  const declare = (type: string): Parameter => {
    const name = freshName(type, [...taken, ...variables.map((variable) => variable.name)]);
    return variables[variables.push({ name, type }) - 1];
  };
  const typeOf = (variable: number, given: string): string =>
    commonSubtype(types, [given, ...typesWanted(vocabulary, one, variable)]) ?? given;
  const atoms: NamedAtom[] = [];
  const shape = ({ predicate, terms: used }: RuleAtom): string =>
    `${String(predicate).padStart(4)} ${used.map((term) => (term < first ? term : "~"))}`;
  const plain = one.atoms.filter(({ predicate }) => predicate >= 0).sort((a, b) => (shape(a) < shape(b) ? -1 : 1));
  // A variable from outside cannot change its type, so one of the narrower type stands in for it.
  for (const variable of new Set(one.atoms.flatMap((atom) => atom.terms.filter((term) => term >= 0 && term < first)))) {
    const wide = terms[variable];
    const type = typeOf(variable, wide.type);
    if (isA(types, wide.type, type)) continue;
    terms[variable] = declare(type);
    atoms.push({ atom: [EQUALS, terms[variable].name, wide.name] });
  }
  const own = [...head.map((_, at) => first + at), ...ownVariables(one)];
  const equalities = one.atoms.filter(({ predicate }) => predicate === EQUALITY);
  for (const variable of new Set([...plain.flatMap((atom) => atom.terms.filter((t) => own.includes(t))), ...own])) {
    const type = narrowed(vocabulary, one, variable, typeOf(variable, head[variable - first] ?? ROOT_TYPE));
    const others = equalTo(variable, equalities).flatMap((term) => termOf(term) ?? []);
    terms[variable] = others.find((other) => isA(types, other.type, type)) ?? declare(type);
  }
  for (const source of [...plain, ...equalities]) {
    const names = source.terms.map((term) => termOf(term).name);
    if (source.predicate >= 0) atoms.push({ atom: [predicates[source.predicate].name, ...names], source });
    else if (names[0] !== names[1]) atoms.push({ atom: [EQUALS, ...inOrder(names, taken)], source });
  }
  const inScope = [...taken, ...variables.map(({ name }) => name)];
  const exceptions = one.exceptions.map((inner) => clauseOf(vocabulary, inner, terms, [], inScope).clause);
  const unique = [...new Map(atoms.map((named) => [named.atom.join(" "), named])).values()];
  return { clause: { variables, atoms: unique, exceptions }, terms };
}

/** The terms that a chain of equalities joins to a variable, constants and the outermost variables first. */
function equalTo(variable: number, equalities: readonly RuleAtom[]): number[] {
  const joined = new Set([variable]);
  for (const term of joined)
    for (const { terms } of equalities) if (terms.includes(term)) for (const other of terms) joined.add(other);
  return [...joined].sort((a, b) => a - b);
}

/** The innermost variable first, and a constant last. */
function inOrder(names: readonly string[], taken: readonly string[]): string[] {
  const rank = (name: string): number => (!isVariable(name) ? -1 : taken.includes(name) ? taken.indexOf(name) : 1e6);
  return names.toSorted((a, b) => rank(b) - rank(a));
}

/** For an untyped variable, a type that an exception wants, if every object has it anyway. */
function narrowed(vocabulary: Vocabulary, one: Rule, variable: number, type: string): string {
  if (type !== ROOT_TYPE) return type;
  const { types } = vocabulary;
  const below = (inner: Rule): string[] => [
    ...typesWanted(vocabulary, inner, variable),
    ...inner.exceptions.flatMap(below),
  ];
  const covers = (wanted: string): boolean => [...types.keys()].every((other) => isA(types, other, wanted));
  return one.exceptions.flatMap(below).find(covers) ?? type;
}

function freshName(type: string, taken: readonly string[]): string {
  const stems = type === ROOT_TYPE ? ["x", "y", "z"] : [membersOf(type)[0]];
  for (let count = 1; ; count++) {
    const name = stems.map((stem) => `?${stem}${count > 1 ? count : ""}`).find((one) => !taken.includes(one));
    if (name) return name;
  }
}

/** The same for parts that say the same, in whatever order. */
export function textOf(part: NamedAtom | Clause): string {
  if ("atom" in part) return `(${part.atom.join(" ")})`;
  const parts = [...part.atoms, ...part.exceptions].map(textOf).sort();
  return `[${variablesText(part)}|${parts.join("")}]`;
}

export function variablesText({ variables }: Clause): string {
  return variables
    .map(({ name, type }) => `${name} ${type}`)
    .sort()
    .join();
}
