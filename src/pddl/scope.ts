// Atoms, function terms and steps: a declared name applied to declared terms.
import { type Atom, isVariable, type Step } from "../core/atom.js";
import { didYouMean } from "../core/suggest.js";
import { isA, type TypeTree } from "../core/types.js";
import type { Objects, Parameter, Predicate, Signature, Vocabulary } from "../core/vocabulary.js";
import { bodyOf } from "./definition.js";
import { expectList, expectWord, unknownWord } from "./expect.js";
import { fail } from "./place.js";
import { type Expression, isList, type List } from "./sexpr.js";

export const TOTAL_COST = "total-cost";

type Role = "predicate" | "function" | "action";

/** The names that an expression may use. Each role has a name space of its own. */
export interface Scope extends Readonly<Record<Role, ReadonlyMap<string, Signature>>> {
  readonly predicate: ReadonlyMap<string, Predicate>;
  readonly types: TypeTree;
  readonly objects: Objects;
  /** One set for each enclosing action or quantifier. */
  readonly variables: readonly ReadonlySet<string>[];
}

export function scopeOf(vocabulary: Vocabulary, objects: Objects): Scope {
  const byName = (signatures: readonly Signature[]): Map<string, Signature> =>
    new Map(signatures.map((signature) => [signature.name, signature]));
  return {
    predicate: byName(vocabulary.predicates),
    function: byName([{ name: TOTAL_COST, parameters: [] }, ...vocabulary.functions]),
    action: byName(vocabulary.actions),
    types: vocabulary.types,
    objects,
    variables: [],
  };
}

export function withVariables(scope: Scope, variables: readonly Parameter[]): Scope {
  return { ...scope, variables: [...scope.variables, new Set(variables.map(({ name }) => name))] };
}

export function readTerm(found: Expression, scope: Scope): string {
  const { word } = expectWord(found, "an object or a variable");
  if (scope.objects.has(word) || scope.variables.some((names) => names.has(word))) return word;
  const variables = scope.variables.flatMap((names) => [...names]);
  if (isVariable(word)) fail(found, `variable ${word} is not declared${didYouMean(word, variables)}`);
  const hint = variables.includes(`?${word}`) ? `; did you mean ?${word}?` : didYouMean(word, scope.objects.keys());
  fail(found, `object ${word} is not declared${hint}`);
}

/** What a list applies, once its name and its number of arguments are checked. */
export function signatureOf(list: List, role: Role, scope: Scope): Signature {
  const head = expectWord(list.items[0] ?? list, `the name of ${role === "action" ? "an" : "a"} ${role}`);
  const signature =
    scope[role].get(head.word) ?? unknownWord(head, `${role} ${head.word} is not declared`, scope[role].keys());
  const [wanted, given] = [signature.parameters.length, list.items.length - 1];
  if (wanted === given) return signature;
  const shape = [head.word, ...signature.parameters.map(({ name }) => name)].join(" ");
  const takes = `takes ${wanted} ${wanted === 1 ? "argument" : "arguments"}`;
  return fail(list, `${role} ${head.word} ${takes}, but has ${given} here; expected (${shape})`);
}

function readApplication(list: List, role: Role, scope: Scope): Atom {
  return [signatureOf(list, role, scope).name, ...bodyOf(list).map((term) => readTerm(term, scope))];
}

/** The terms' types are not checked: competition files have ill-typed atoms, and planners take them as they are. */
export function readAtom(found: Expression, scope: Scope): Atom {
  return readApplication(expectList(found, "an atom in brackets"), "predicate", scope);
}

/** An atom that `setter`, an effect or an initial state, gives a value. */
export function readBasicAtom(found: Expression, scope: Scope, setter: string): Atom {
  const atom = readAtom(found, scope);
  if (!scope.predicate.get(atom[0])?.derived) return atom;
  return fail(found, `predicate ${atom[0]} is derived, so ${setter} may not set it; it follows from the other atoms`);
}

/** A function without arguments needs no brackets. */
export function readFunctionTerm(found: Expression, scope: Scope): Atom {
  const list = isList(found) ? found : { source: found.source, at: found.at, items: [found] };
  return readApplication(list, "function", scope);
}

export function readStep(found: Expression, scope: Scope): Step {
  const list = expectList(found, "a step such as (move a b)");
  const step = readApplication(list, "action", scope);
  signatureOf(list, "action", scope).parameters.forEach(({ name, type }, index) => {
    const object = step[index + 1];
    const actual = scope.objects.get(object);
    if (actual && isA(scope.types, actual, type)) return;
    fail(list.items[index + 1], `expected type ${type} for ${name} of ${step[0]}, but ${object} has type ${actual}`);
  });
  return step;
}
