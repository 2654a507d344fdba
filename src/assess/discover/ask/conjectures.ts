/**
 * What has been true before every step of a capability, although its precondition does not say so. Each such
 * conjecture may be a condition that is still missing, so the best step to ask for is one that breaks many.
 */
import { isA, ROOT_TYPE } from "../../../core/types.js";
import { EQUALITY, type LiftedLiteral, literalHolds } from "../../../lifted/formula.js";
import { UNBOUND } from "../../../lifted/problem-instance.js";
import type { State } from "../../../lifted/state.js";
import { candidateCount, type Language } from "../describe/language.js";
import type { Finding } from "../describe/theory.js";
import type { Grounding } from "../schema.js";

/** Of one type, one for each bit of a number. */
const MAX_OBJECTS = 31;
/** Past this many literals, they are not taken in pairs. */
const MAX_PAIRED = 240;
const MAX_CANDIDATES = 4000;

/**
 * A number for each feature of a step. For a literal over the parameters it is 1 or 0. For one that also names
 * a further object, it has a bit for each object that meets it.
 */
export type Context = Int32Array;

/** Counts the conjectures of one kind that a step breaks. */
export type Breaks = (context: Context) => number;

type Test = (state: State, args: Grounding["args"]) => boolean;

/** The features about one further object of a type or, without a type, about the parameters alone. */
interface Block {
  readonly type?: string;
  readonly start: number;
  /** The object is no argument and no constant. Such a block follows the one with the same tests on any object. */
  readonly other?: boolean;
  /** What the first of the tests test. */
  readonly atoms: readonly LiftedLiteral[];
  /** Each has two features: that it is true, and that it is false. */
  readonly tests: readonly Test[];
}

export class Conjectures {
  private readonly blocks: Block[] = [];
  private readonly parameters: readonly number[];
  /** The place of the further object among the arguments. */
  private readonly further: number;
  private size = 0;

  constructor({ hypothesis, reduced }: Finding, language: Language) {
    const { core, types } = hypothesis;
    const { vocabulary } = language;
    const named = new Set(reduced.matcher.conditions.flatMap(({ terms }) => terms));
    this.parameters = [...types.keys()].filter((at) => at < core || named.has(at));
    const used = this.parameters.map((at) => types[at]);
    const further = used.length;
    this.further = further;
    const atoms = (all: readonly string[]): LiftedLiteral[] => language.conditions(all).filter((one) => one.positive);
    const kinds = [...vocabulary.types.keys()];
    const isOf =
      (at: number) =>
      (type: string): Test =>
      (state, args) =>
        state.instance.ofType(type).flags[args[at]] > 0;
    this.add(
      undefined,
      atoms(used),
      used.flatMap((_, at) => kinds.map(isOf(at))),
    );
    for (const type of [...kinds, ROOT_TYPE]) {
      if (candidateCount(vocabulary, [...used, type]) > MAX_CANDIDATES) continue;
      // An atom that wants a subtype is in the block of that subtype.
      const takesAll = ({ predicate, terms }: LiftedLiteral): boolean =>
        predicate === EQUALITY ||
        vocabulary.predicates[predicate].parameters.every(
          (one, place) => terms[place] !== further || isA(vocabulary.types, type, one.type),
        );
      const own = atoms([...used, type]).filter((one) => one.terms.includes(further) && takesAll(one));
      const ties = vocabulary.predicates.flatMap(({ parameters }, predicate) =>
        (parameters.length < 2 ? [] : parameters).map(
          (_, place): Test =>
            (state, args) =>
              state.instance.factsWith(predicate, place, args[further]).some((fact) => state.has(fact)),
        ),
      );
      if (own.some(({ predicate }) => predicate >= 0)) this.add(type, own, ties);
    }
  }

  context({ state, args }: Grounding): Context {
    const context = new Int32Array(this.size);
    const binding = this.parameters.map((at) => args[at]);
    const objects = representatives(
      state,
      binding.filter((object) => object !== UNBOUND),
    );
    const { size: constants } = state.instance.vocabulary.constants;
    let others = 0;
    for (const { type, start, tests, other } of this.blocks) {
      if (other) {
        for (let at = start; at < start + 2 * tests.length; at++) context[at] = context[at - 2 * tests.length] & others;
        continue;
      }
      others = 0;
      const { flags } = state.instance.ofType(type ?? ROOT_TYPE);
      const some = type === undefined ? [0] : objects.filter((object) => flags[object]).slice(0, MAX_OBJECTS);
      for (const [bit, object] of some.entries()) {
        binding[this.further] = object;
        if (object >= constants && binding.indexOf(object) === this.further) others |= 1 << bit;
        for (let at = 0; at < tests.length; at++)
          context[start + 2 * at + Number(!tests[at](state, binding))] |= 1 << bit;
      }
    }
    return context;
  }

  /** That some object meets a literal: "some cell next to the door is clear". */
  single(examples: readonly Context[]): Breaks {
    const kept = this.features().filter((one) => examples.every((context) => context[one] !== 0));
    return (context) => kept.reduce((sum, one) => sum + Number(context[one] === 0), 0);
  }

  /** The features of the conjectures that a literal may only stand in for: that it holds of some object, if not of the parameter. */
  rivals({ predicate, positive }: LiftedLiteral, examples: readonly Context[]): number[] {
    return this.blocks
      .slice(1)
      .flatMap(({ start, atoms }) =>
        atoms.flatMap((atom, at) => (atom.predicate === predicate ? start + 2 * at + Number(!positive) : [])),
      )
      .filter((one) => examples.every((context) => context[one] !== 0));
  }

  /** That some object meets two literals at once. */
  joint(examples: readonly Context[]): Breaks {
    const always = this.features().filter((one) => examples.every((context) => context[one] !== 0));
    const kept = this.blocks.slice(1).flatMap(({ start, tests }) =>
      pairsOf(
        always.filter((one) => one >= start && one < start + 2 * tests.length),
        (a, b) => examples.every((context) => (context[a] & context[b]) !== 0),
      ),
    );
    return (context) => count(kept, (a, b) => (context[a] & context[b]) === 0);
  }

  /** That one of two features holds, as it would if the steps were of two capabilities with one effect. */
  either(examples: readonly Context[]): Breaks {
    const varying = this.features().filter((one) =>
      examples.some((context) => (context[one] === 0) !== (examples[0][one] === 0)),
    );
    const kept = pairsOf(varying, (a, b) => examples.every((context) => (context[a] | context[b]) !== 0));
    return (context) => count(kept, (a, b) => (context[a] | context[b]) === 0);
  }

  private features(): number[] {
    return [...Array(this.size).keys()];
  }

  private add(type: string | undefined, atoms: readonly LiftedLiteral[], others: readonly Test[]): void {
    const tests = [
      ...atoms.map(
        (atom): Test =>
          (state, args) =>
            literalHolds(atom, state, args),
      ),
      ...others,
    ];
    this.blocks.push({ type, start: this.size, atoms, tests });
    this.size += 2 * tests.length;
    if (type === undefined) return;
    this.blocks.push({ type, start: this.size, atoms, tests, other: true });
    this.size += 2 * tests.length;
  }
}

/** One after the other, in one list. */
function pairsOf(features: readonly number[], keep: (a: number, b: number) => boolean): number[] {
  const pairs: number[] = [];
  const some = features.slice(0, MAX_PAIRED);
  for (const [at, a] of some.entries()) for (const b of some.slice(0, at)) if (keep(a, b)) pairs.push(a, b);
  return pairs;
}

function count(pairs: readonly number[], test: (a: number, b: number) => boolean): number {
  let sum = 0;
  for (let at = 0; at < pairs.length; at += 2) if (test(pairs[at], pairs[at + 1])) sum++;
  return sum;
}

const byProfile = new WeakMap<State, readonly (readonly number[])[]>();

/** The arguments and the objects that a fact ties to them; of the rest, one for each set of places in facts. */
function representatives(state: State, args: Grounding["args"]): number[] {
  const { instance } = state;
  if (instance.names.length <= 12) return [...instance.names.keys()];
  const near = new Set(args);
  for (const [predicate, { parameters }] of instance.vocabulary.predicates.entries()) {
    for (const place of parameters.length < 2 ? [] : parameters.keys()) {
      for (const object of args)
        for (const fact of instance.factsWith(predicate, place, object))
          if (state.has(fact)) for (const other of fact.objects) near.add(other);
    }
  }
  const classes = byProfile.get(state) ?? classesOf(state);
  byProfile.set(state, classes);
  return [...near, ...classes.flatMap((objects) => objects.find((object) => !near.has(object)) ?? [])];
}

function classesOf(state: State): number[][] {
  const { instance } = state;
  const profiles = instance.names.map(() => 0);
  // Two profiles that share a number lose a representative, which costs at most a needless query.
  for (const { predicate, objects } of state.facts())
    for (let at = 0; at < objects.length; at++) profiles[objects[at]] |= 1 << ((predicate + 11 * at) % 31);
  const classes = new Map<string, number[]>();
  for (const [object, profile] of profiles.entries()) {
    const key = `${instance.typeOf(object)} ${profile}`;
    const known = classes.get(key);
    if (known) known.push(object);
    else classes.set(key, [object]);
  }
  return [...classes.values()];
}
