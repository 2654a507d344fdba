/** A mutant is a concept's rules with one literal or one rule taken out. Evidence for that part tells the two apart. */
import { EQUALITY } from "../../lifted/formula.js";
import type { Binding } from "../../lifted/problem-instance.js";
import type { Concept, Item } from "../rules/concept.js";
import type { Point } from "../rules/point.js";
import { edited, pathsIn, type Rule, type RuleAtom, TYPE, type Union } from "../rules/rule.js";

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
