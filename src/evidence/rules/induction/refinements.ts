/** The literals that the search may add to a rule. Each is read off a state, so that only relevant ones are tried. */
import { ROOT_TYPE } from "../../../core/types.js";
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
/** For a conjunction: how many bindings of one item suggest literals. */
const SUGGESTING = 8;

/** An atom that names no known object is tried only if its predicate has few atoms, so that it singles objects out. */
const MOST_UNLINKED = 8;

/** A literal with its negation, and with the exceptions that begin with it. */
interface Literal extends Refinement {
  readonly atom: RuleAtom;
  readonly first: number;
  negated?: Refinement;
  readonly both: Map<Literal, Refinement>;
  readonly unless: Map<Literal, Refinement>;
}

export class Refiner {
  private readonly known = new Map<string, Literal>();
  private readonly literals = new WeakMap<State, Map<string, Literal[]>>();
  private readonly unmentionedTypes = new WeakMap<State, string[]>();

  constructor(readonly concept: Concept) {}

  /** Those that are true of the seed, or false of some negative item. Each names a variable from `about` on. */
  refinements(seed: Matches, negatives: readonly Matches[], about: number): Refinement[] {
    const found = new Set<Refinement>();
    for (const binding of seed.bindings.slice(0, SEED_BINDINGS))
      for (const literal of this.trueLiterals(seed.state, binding, about)) found.add(literal);
    for (const literal of this.unmentioned(seed, about)) found.add(literal);
    const stride = Math.ceil(negatives.length / NEGATIVE_SEEDS);
    const ofSeed = new Map<Literal, Literal[]>();
    // The latest negatives are those that refuted the last candidates.
    for (let at = negatives.length - 1; at >= 0; at -= stride) {
      const { state, bindings } = negatives[at];
      for (const one of this.unmentioned(negatives[at], about))
        for (const other of this.seconds(one, seed.state, seed.bindings[0]))
          found.add(kept(one.unless, other, () => negative(one.first, [one.atom], other.atom)));
      for (const one of this.trueLiterals(state, bindings[0], about)) {
        one.negated ??= negative(one.first, [one.atom]);
        found.add(one.negated);
        if (about > 0 || one.end === one.first) continue;
        // Exceptions of two literals about a variable of their own, such as "no book of theirs is lent".
        if (!ofSeed.has(one)) ofSeed.set(one, this.seconds(one, seed.state, seed.bindings[0]));
        const rescues = ofSeed.get(one) as Literal[];
        // If the atom is never true of the seed, its negation alone is shorter.
        if (rescues.length === 0) continue;
        const seconds = this.seconds(one, state, bindings[0]);
        for (const other of seconds)
          found.add(kept(one.both, other, () => negative(one.first, [one.atom, other.atom])));
        for (const other of rescues)
          found.add(kept(one.unless, other, () => negative(one.first, [one.atom], other.atom)));
      }
    }
    return [...found];
  }

  /** The refinements of a conjunction. A new variable may be any object of a type, since all that matters of it may be false. */
  literalsFor(seed: Matches, negatives: readonly Matches[], about: number): Refinement[] {
    const literalsOf = ({ state, bindings }: Matches): Literal[] =>
      bindings.slice(0, SUGGESTING).flatMap((binding) => this.trueLiterals(state, binding, about));
    const found = new Set<Refinement>(literalsOf(seed));
    for (const one of negatives.slice(-NEGATIVE_SEEDS).flatMap(literalsOf)) {
      // A parameter's type can only be narrowed.
      if (one.end > one.first || one.atom.type !== undefined) continue;
      one.negated ??= negative(one.first, [one.atom]);
      found.add(one.negated);
    }
    const first = seed.bindings[0].length;
    for (const type of about === 0 ? [...this.concept.vocabulary.types.keys(), ROOT_TYPE] : [])
      found.add(this.anyObject(type, first));
    return [...found];
  }

  private anyObject(type: string, first: number): Literal {
    const atom = { predicate: TYPE, terms: [first], type };
    return kept(this.known, `${first}:${keyOf(atom)}`, () => ({ ...positive(atom, first), cost: 0.5 }));
  }

  /** No atom leads to an object of which nothing is true, and yet it decides "every item is packed". So its type must. */
  private unmentioned({ state, bindings: [binding] }: Matches, about: number): Literal[] {
    if (about > 0) return [];
    const types = kept(this.unmentionedTypes, state, () => {
      const mentioned = new Set(state.facts().flatMap(({ objects }) => objects));
      const { instance } = state;
      return [
        ...new Set(instance.names.flatMap((_, object) => (mentioned.has(object) ? [] : instance.typeOf(object)))),
      ];
    });
    return types.map((type) => this.anyObject(type, binding.length));
  }

  /** What else is true of the variables that a literal brings in. */
  private seconds(one: Literal, state: State, scope: Binding): Literal[] {
    return one.apply(state, [scope], SEED_BINDINGS).flatMap((binding) => this.trueLiterals(state, binding, one.first));
  }

  private trueLiterals(state: State, binding: Binding, about: number): Literal[] {
    const known = kept(this.literals, state, () => new Map<string, Literal[]>());
    const first = binding.length;
    return kept(known, `${about} ${binding}`, () =>
      [...this.trueAtoms(state, binding, about)].map(([key, atom]) =>
        kept(this.known, `${first}:${key}`, () => positive(atom, first)),
      ),
    );
  }

  /** Every way to write a true atom with the bound variables, the constants and new variables. */
  private trueAtoms(state: State, binding: Binding, about: number): Map<string, RuleAtom> {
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
      if (about > 0 && !objects.some((object) => binding.includes(object, about))) continue;
      if (!objects.some((object) => variables.has(object) || isConstant(instance, object))) {
        if (unlinked.has(predicate) || state.factsOf(predicate).length > MOST_UNLINKED) continue;
        unlinked.add(predicate);
      }
      const choices = objects.map((object) => [
        ...(variables.get(object) ?? []),
        ...(isConstant(instance, object) ? [~object] : []),
        Infinity,
      ]);
      for (const terms of product(choices).slice(-MOST_VARIANTS)) {
        let next = end;
        const isUnlinked = terms.length > 0 && terms.every((term) => term === Infinity);
        if (isUnlinked && state.factsOf(predicate).length > MOST_UNLINKED) continue;
        add({ predicate, terms: terms.map((term) => (term === Infinity ? next++ : term)) });
      }
    }
    return atoms;
  }
}

function positive(atom: RuleAtom, first: number): Literal {
  const end = endOf(first, [atom]);
  const cost = costOf(atom) + 0.3 * (end - first);
  const head = { key: keyOf(atom), atom, first, end, cost, both: new Map(), unless: new Map() };
  if (end === first) return { ...head, apply: keeping(testOf(atom, first)) };
  const matcher = compile(rule(first, end, [atom]));
  const apply: Refinement["apply"] = (state, bindings, most) => {
    const found: Binding[] = [];
    const visit = (binding: Binding): boolean => found.push(binding.slice(0, end)) >= most;
    for (const given of bindings) if (matcher.each(state, given, visit)) break;
    return found;
  };
  return { ...head, apply };
}

/** No values make the `atoms` true, unless they make `unless` true too. */
function negative(first: number, atoms: readonly RuleAtom[], unless?: RuleAtom): Refinement {
  const key = `${first}!${atoms.map(keyOf).join("&")}${unless ? `!${keyOf(unless)}` : ""}`;
  const end = endOf(first, atoms);
  const exception = rule(first, end, atoms, unless ? [rule(end, endOf(end, [unless]), [unless])] : []);
  const matcher = end > first ? compile(exception) : undefined;
  const holds = matcher ? matcher.holds.bind(matcher) : testOf(atoms[0], first);
  const cost = [...atoms, ...(unless ? [unless] : [])].reduce((sum, atom) => sum + costOf(atom) + 0.2, 0);
  return { key, exception, end: first, cost, apply: keeping((state, binding) => !holds(state, binding)) };
}

function kept<Key, Value>(
  map: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => Value,
): Value {
  let value = map.get(key);
  if (value === undefined) {
    value = make();
    map.set(key, value);
  }
  return value;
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
