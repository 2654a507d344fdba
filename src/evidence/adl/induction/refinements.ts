/** The literals that the search may add to a rule. Each is read off a state, so that only relevant ones are tried. */
import { EQUALITY, literalHolds } from "../../../lifted/formula.js";
import type { Binding } from "../../../lifted/problem-instance.js";
import type { State } from "../../../lifted/state.js";
import type { Concept } from "../concept.js";
import { isConstant, product } from "../point.js";
import { compile, equality, type Rule, type RuleAtom, rule, TYPE } from "../rule.js";

/** An atom or an exception. */
export interface Refinement {
  readonly key: string;
  readonly atom?: RuleAtom;
  readonly exception?: Rule;
  /** The number of variables with it. */
  readonly end: number;
  /** About one for each literal. */
  readonly cost: number;
  /** The bindings that meet it, extended to its variables. The same list, if that is all of them. */
  apply(state: State, bindings: readonly Binding[], most: number): readonly Binding[];
}

interface Matches {
  readonly state: State;
  readonly bindings: readonly Binding[];
}

const SEED_BINDINGS = 3;
/** How many negative items suggest exceptions. */
const NEGATIVE_SEEDS = 3;
const MOST_VARIANTS = 32;

export class Refiner {
  private readonly known = new Map<string, Refinement>();

  constructor(private readonly concept: Concept) {}

  /** Those that are true of the seed, or false of some negative item. Each names a variable from `about` on. */
  refinements(seed: Matches, negatives: readonly Matches[], end: number, about: number): Refinement[] {
    const found = new Set<Refinement>();
    for (const binding of seed.bindings.slice(0, SEED_BINDINGS))
      for (const atom of this.trueAtoms(seed.state, binding, about)) found.add(this.positive(atom, end));
    const stride = Math.ceil(negatives.length / NEGATIVE_SEEDS);
    // The latest negatives are those that refuted the last candidates.
    for (let at = negatives.length - 1; at >= 0; at -= stride) {
      const { state, bindings } = negatives[at];
      for (const atom of this.trueAtoms(state, bindings[0], about)) {
        found.add(this.negative(end, [atom]));
        if (about === 0) for (const pair of this.pairs(atom, state, bindings[0], seed)) found.add(pair);
      }
    }
    return [...found];
  }

  /** Exceptions of two literals about a variable of their own, such as "no book of theirs is lent". */
  private pairs(atom: RuleAtom, state: State, scope: Binding, seed: Matches): Refinement[] {
    const end = scope.length;
    const step = this.positive(atom, end);
    if (step.end === end) return [];
    const seconds = (from: State, bindings: readonly Binding[]): RuleAtom[] =>
      step.apply(from, bindings, SEED_BINDINGS).flatMap((binding) => this.trueAtoms(from, binding, end));
    const ofSeed = seconds(seed.state, seed.bindings.slice(0, 1));
    // If the atom is never true of the seed, its negation alone is shorter.
    if (ofSeed.length === 0) return [];
    return [
      ...seconds(state, [scope]).map((second) => this.negative(end, [atom, second])),
      ...ofSeed.map((second) => this.negative(end, [atom], second)),
    ];
  }

  /** Every way to write a true atom with the bound variables, the constants and new variables. */
  private trueAtoms(state: State, binding: Binding, about: number): RuleAtom[] {
    const { instance } = state;
    const end = binding.length;
    const atoms = new Map<string, RuleAtom>();
    const add = (atom: RuleAtom): void => {
      if (about === 0 || atom.terms.some((term) => term >= about && term < end)) atoms.set(keyOf(atom), atom);
    };
    const variables = new Map<number, number[]>();
    for (const [variable, object] of binding.entries()) {
      const earlier = variables.get(object) ?? [];
      for (const other of isConstant(instance, object) ? [...earlier, ~object] : earlier)
        add(equality(variable, other));
      variables.set(object, [...earlier, variable]);
      const type = instance.typeOf(object);
      for (const one of [type, ...(instance.vocabulary.types.get(type) ?? [])])
        if (one !== this.concept.types[variable] && instance.ofType(one).members.length < instance.names.length)
          add({ predicate: TYPE, terms: [variable], type: one });
    }
    const unlinked = new Set<number>();
    for (const { predicate, objects } of state.facts()) {
      if (!objects.some((object) => variables.has(object) || isConstant(instance, object))) {
        if (about > 0 || unlinked.has(predicate)) continue;
        unlinked.add(predicate);
      }
      const choices = objects.map((object) => [
        ...(variables.get(object) ?? []),
        ...(isConstant(instance, object) ? [~object] : []),
        Infinity,
      ]);
      for (const terms of product(choices).slice(-MOST_VARIANTS)) {
        let next = end;
        add({ predicate, terms: terms.map((term) => (term === Infinity ? next++ : term)) });
      }
    }
    return [...atoms.values()];
  }

  private positive(atom: RuleAtom, first: number): Refinement {
    return this.cached(`${first}:${keyOf(atom)}`, () => {
      const end = endOf(first, [atom]);
      const head = { key: keyOf(atom), atom, end, cost: costOf(atom) + 0.1 * (end - first) };
      if (end === first) return { ...head, apply: keeping(testOf(atom, first)) };
      const matcher = compile(rule(first, end, [atom]));
      const apply: Refinement["apply"] = (state, bindings, most) => {
        const found: Binding[] = [];
        for (const given of bindings)
          if (matcher.each(state, given, (binding) => found.push(binding.slice(0, end)) >= most)) break;
        return found;
      };
      return { ...head, apply };
    });
  }

  /** No values make the `atoms` true, unless they make `unless` true too. */
  private negative(first: number, atoms: readonly RuleAtom[], unless?: RuleAtom): Refinement {
    const key = `${first}!${atoms.map(keyOf).join("&")}${unless ? `!${keyOf(unless)}` : ""}`;
    return this.cached(key, () => {
      const end = endOf(first, atoms);
      const exception = rule(first, end, atoms, unless ? [rule(end, endOf(end, [unless]), [unless])] : []);
      const matcher = end > first ? compile(exception) : undefined;
      const holds = matcher ? matcher.holds.bind(matcher) : testOf(atoms[0], first);
      const cost = [...atoms, ...(unless ? [unless] : [])].reduce((sum, atom) => sum + costOf(atom) + 0.2, 0);
      return { key, exception, end: first, cost, apply: keeping((state, binding) => !holds(state, binding)) };
    });
  }

  private cached(key: string, make: () => Refinement): Refinement {
    const refinement = this.known.get(key) ?? make();
    this.known.set(key, refinement);
    return refinement;
  }
}

type Test = (state: State, binding: Binding) => boolean;

function testOf(atom: RuleAtom, end: number): Test {
  const { type, terms } = atom;
  if (type !== undefined && terms[0] < end)
    return (state, binding) => state.instance.ofType(type).flags[binding[terms[0]]] > 0;
  const literal = { predicate: atom.predicate, terms, positive: true };
  return (state, binding) => literalHolds(literal, state, binding);
}

function keeping(test: Test): Refinement["apply"] {
  return (state, bindings) => {
    if (bindings.length === 1) return test(state, bindings[0]) ? bindings : NONE;
    return bindings.filter((binding) => test(state, binding));
  };
}

const NONE: readonly Binding[] = [];

function costOf({ predicate, terms }: RuleAtom): number {
  return (predicate === EQUALITY ? 0.7 : 1) + 0.1 * terms.filter((term) => term < 0).length;
}

function endOf(first: number, atoms: readonly RuleAtom[]): number {
  return Math.max(first, ...atoms.flatMap(({ terms }) => terms.map((term) => term + 1)));
}

function keyOf({ predicate, terms, type }: RuleAtom): string {
  return `${type ?? predicate}(${terms})`;
}
