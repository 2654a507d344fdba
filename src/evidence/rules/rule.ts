/**
 * Rules with exceptions. A rule holds if some values of its variables make all its atoms true and none of its
 * exceptions hold. So a negative literal is an exception of one atom, and `forall` is an exception with a variable.
 */
import { ROOT_TYPE } from "../../core/types.js";
import type { Vocabulary } from "../../core/vocabulary.js";
import { EQUALITY, type Formula } from "../../lifted/formula.js";
import { Matcher } from "../../lifted/matcher.js";
import { type Binding, UNBOUND } from "../../lifted/problem-instance.js";
import type { State } from "../../lifted/state.js";

/** The predicate of an atom that says its one term is of `type`. */
export const TYPE = -2;

export interface RuleAtom {
  readonly predicate: number;
  readonly terms: readonly number[];
  readonly type?: string;
}

export interface Rule {
  /** Stays the same through edits. */
  readonly id: symbol;
  /** The variables below `first` come from outside. The rule's own go from there up to `end`. */
  readonly first: number;
  readonly end: number;
  readonly atoms: readonly RuleAtom[];
  readonly exceptions: readonly Rule[];
}

/** Holds if one of its rules does. */
export type Union = readonly Rule[];

/** What can be taken out of a union: an atom, or a rule by its id. */
export type Part = RuleAtom | symbol;

export function rule(first: number, end: number, atoms: readonly RuleAtom[], exceptions: Union = []): Rule {
  return { id: Symbol(), first, end, atoms, exceptions };
}

export function equality(one: number, other: number): RuleAtom {
  return { predicate: EQUALITY, terms: [one, other] };
}

/** As an exception, it is a negative literal. */
export function isSingleAtom({ first, end, atoms, exceptions }: Rule): boolean {
  return first === end && atoms.length === 1 && exceptions.length === 0;
}

export function isInequality(exception: Rule): boolean {
  return isSingleAtom(exception) && exception.atoms[0].predicate === EQUALITY;
}

/** Each rule at any depth, as the list of rules that leads down to it. */
export function pathsIn(union: Union, above: readonly Rule[] = []): Rule[][] {
  return union.flatMap((one) => [[...above, one], ...pathsIn(one.exceptions, [...above, one])]);
}

export function sizeOf(union: Union): number {
  return union.reduce((sum, { atoms, exceptions }) => sum + 0.5 + atoms.length + sizeOf(exceptions), 0);
}

/** Untouched rules keep their identity, and with it their compiled form. */
export function edited(union: Union, part: Part, replacement?: RuleAtom): Union {
  const result = union.flatMap((one) => {
    if (one.id === part) return [];
    if (one.atoms.includes(part as RuleAtom))
      return { ...one, atoms: one.atoms.flatMap((atom) => (atom === part ? (replacement ?? []) : atom)) };
    const exceptions = edited(one.exceptions, part, replacement);
    return exceptions === one.exceptions ? one : { ...one, exceptions };
  });
  return result.length === union.length && result.every((one, at) => one === union[at]) ? union : result;
}

export function mentions({ atoms, exceptions }: Rule, variable: number): boolean {
  return atoms.some(({ terms }) => terms.includes(variable)) || exceptions.some((one) => mentions(one, variable));
}

export function ownVariables(one: Rule): number[] {
  return range(one.first, one.end).filter((variable) => mentions(one, variable));
}

/** The types that the rule's own atoms ask of a variable. */
export function typesWanted({ predicates }: Vocabulary, { atoms }: Rule, variable: number): string[] {
  return atoms.flatMap(({ predicate, terms, type }) =>
    terms.flatMap((term, at) => {
      if (term !== variable || predicate === EQUALITY) return [];
      return predicate === TYPE ? (type as string) : predicates[predicate].parameters[at].type;
    }),
  );
}

export function range(from: number, to: number): number[] {
  return Array.from({ length: to - from }, (_, at) => from + at);
}

/** Without the variables that edits have left unused. `outer` gives the new number of each variable from outside. */
export function renumbered(one: Rule, outer: readonly number[] = range(0, one.first), first = one.first): Rule {
  const numbers = outer.slice(0, one.first);
  let end = first;
  for (const variable of ownVariables(one)) numbers[variable] = end++;
  const atoms = one.atoms.map((atom) => ({ ...atom, terms: atom.terms.map((term) => numbers[term] ?? term) }));
  return { id: one.id, first, end, atoms, exceptions: one.exceptions.map((inner) => renumbered(inner, numbers, end)) };
}

/** A matcher for the rule's variables and for those in `open`. `outer` has the types of the first variables. */
export function compile(one: Rule, outer: readonly string[] = [], open: readonly number[] = []): Matcher {
  const types = range(0, one.end).map((variable) => outer[variable] ?? ROOT_TYPE);
  const variables = [...open, ...ownVariables(one)];
  return new Matcher(types, variables, partsOf(one, range(0, one.end), types));
}

/** The quantified variables of exceptions get places of their own, which `types` grows to hold. */
function partsOf(one: Rule, places: readonly number[], types: string[]): Formula[] {
  const parts: Formula[] = [];
  for (const atom of one.atoms) {
    const terms = atom.terms.map((term) => places[term] ?? term);
    if (atom.type === undefined) parts.push({ predicate: atom.predicate, terms, positive: true });
    else if (atom.terms[0] >= one.first && types[terms[0]] === ROOT_TYPE) types[terms[0]] = atom.type;
    else {
      const typed = types.push(atom.type) - 1;
      const same = { predicate: EQUALITY, terms: [typed, terms[0]], positive: true };
      parts.push({ variables: [typed], parts: [same], terms, positive: true });
    }
  }
  for (const exception of one.exceptions) {
    const inner = places.slice(0, exception.first);
    const variables = ownVariables(exception).map((variable) => {
      inner[variable] = types.push(ROOT_TYPE) - 1;
      return inner[variable];
    });
    const own = partsOf(exception, inner, types);
    const terms = [...new Set(own.flatMap((part) => part.terms))].filter((t) => t >= 0 && !variables.includes(t));
    parts.push(
      variables.length === 0 && own.length === 1
        ? { ...own[0], positive: !own[0].positive }
        : { variables, parts: own, terms, positive: false },
    );
  }
  return parts;
}

/** The first `most` ways to extend `scope` to the rule's own variables, such that it holds. */
export function matchesOf(one: Rule, state: State, scope: Binding, most: number, matcher = compile(one)): Binding[] {
  const given = range(0, one.first).map((variable) => scope[variable] ?? UNBOUND);
  const found: Binding[] = [];
  matcher.each(state, given, (binding) => found.push(binding.slice(0, one.end)) >= most);
  return found;
}

/** A rule that holds where the atoms of every rule on the path do, whatever their exceptions. */
export function flattened(path: readonly Rule[]): Rule {
  return rule(
    path[0].first,
    path[path.length - 1].end,
    path.flatMap(({ atoms }) => atoms),
  );
}
