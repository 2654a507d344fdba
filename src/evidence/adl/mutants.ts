/** A mutant is a concept's rules with one literal or one rule taken out. Evidence for that part tells the two apart. */
import { isA } from "../../core/types.js";
import { EQUALITY } from "../../lifted/formula.js";
import type { Binding } from "../../lifted/problem-instance.js";
import type { Concept, Item } from "../rules/concept.js";
import type { Point } from "../rules/point.js";
import {
  edited,
  equality,
  ownVariables,
  pathsIn,
  type Rule,
  type RuleAtom,
  range,
  TYPE,
  typesWanted,
  type Union,
} from "../rules/rule.js";

export interface Mutant {
  readonly concept: Concept;
  /** From a rule of the concept down to the one that is changed. */
  readonly path: readonly Rule[];
  /** Undefined if the whole rule is taken out. */
  readonly atom?: RuleAtom;
  readonly rules: Union;
}

const known = new WeakMap<Union, readonly Mutant[]>();

export function mutantsOf(concept: Concept): readonly Mutant[] {
  const { rules } = concept;
  const mutants =
    known.get(rules) ??
    pathsIn(rules).flatMap((path) => {
      const { id, atoms } = path[path.length - 1];
      const literals = atoms.filter((atom) => isLiteral(concept, path, atom));
      return [undefined, ...literals].map((atom) => ({ concept, path, atom, rules: edited(rules, atom ?? id) }));
    });
  known.set(rules, mutants);
  return mutants;
}

const knownOfObjects = new WeakMap<Union, readonly Mutant[]>();

/**
 * Mutants that differ in which objects a variable may stand for: it loses its type, or it must be one of the arguments.
 * These parts are no literals, and have no claim. But a rule is as easily wrong in them.
 */
export function objectMutantsOf(concept: Concept): readonly Mutant[] {
  const { rules, arity, types, vocabulary } = concept;
  const mayBe = (one: Rule, variable: number, type: string): boolean =>
    !one.atoms.some(({ predicate, terms }) => predicate === EQUALITY && terms.includes(variable)) &&
    typesWanted(vocabulary, one, variable).every(
      (own) => isA(vocabulary.types, own, type) || isA(vocabulary.types, type, own),
    );
  const mutants =
    knownOfObjects.get(rules) ??
    pathsIn(rules).flatMap((path): Mutant[] => {
      const one = path[path.length - 1];
      const untyped = one.atoms
        .filter(({ predicate }) => predicate === TYPE)
        .map((atom) => ({ concept, path, atom, rules: edited(rules, atom) }));
      const bound = ownVariables(one).flatMap((variable) =>
        range(0, arity)
          .filter((argument) => mayBe(one, variable, types[argument]))
          .map((argument) => equality(variable, argument)),
      );
      return [...untyped, ...bound.map((atom) => ({ concept, path, atom, rules: narrowed(rules, one, atom) }))];
    });
  knownOfObjects.set(rules, mutants);
  return mutants;
}

function narrowed(union: Union, target: Rule, atom: RuleAtom): Union {
  return union.map((one) => {
    if (one === target) return { ...one, atoms: [...one.atoms, atom] };
    const isAbove = pathsIn(one.exceptions).some((path) => path.includes(target));
    return isAbove ? { ...one, exceptions: narrowed(one.exceptions, target, atom) } : one;
  });
}

/** A type, or an equality that only gives a variable its value, is no literal once the rule is written out. */
function isLiteral({ arity }: Concept, path: readonly Rule[], { predicate, terms }: RuleAtom): boolean {
  if (predicate !== EQUALITY) return predicate !== TYPE;
  const first = path.length === 1 ? arity : path[path.length - 1].first;
  return terms.every((term) => term < first);
}

export function tellsApart({ concept, rules }: Mutant, point: Point): boolean {
  return concept.holds(point) !== concept.holds(point, rules);
}

/** The bindings, with a head, on which the mutant and the concept disagree about a step. */
export function disagreements(mutant: Mutant, { state, binding: args }: Point, most: number): Binding[] {
  const { concept, path, rules } = mutant;
  const found = new Map<string, Binding>();
  for (const one of [path[0], ...rules.filter(({ id }) => id === path[0].id)]) {
    let left = MOST_HEADS;
    concept.eachHead(one, state, args, (binding) => {
      if (tellsApart(mutant, { state, binding })) found.set(binding.join(), binding);
      return found.size >= most || --left === 0;
    });
  }
  return [...found.values()];
}

const MOST_HEADS = 400;

/** The items of the log that refute the mutant, from the smallest example up. */
export function* refutations(mutant: Mutant): Generator<Item> {
  const { concept } = mutant;
  for (const example of concept.examples) {
    for (const binding of disagreements(mutant, example, 6)) {
      const item = { example, state: example.state, binding };
      if (concept.label(example, binding) === concept.holds(item)) yield item;
    }
  }
}
