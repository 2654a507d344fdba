/**
 * How likely each open literal is to be a precondition. The prior only orders and groups the tests: a bad guess
 * costs queries and never proves anything. It knows no names, only the shape of an atom and what this agent's
 * other actions turned out to need.
 */
import { atomKey, isVariable } from "../../core/atom.js";
import type { Vocabulary } from "../../core/vocabulary.js";
import { type Bit, literalFor } from "../../lifted/candidates.js";
import { ADD, DELETE } from "./effects.js";
import { OPEN, PROVED, REFUTED } from "./preconditions.js";
import type { VersionSpace } from "./version-space.js";

/** A state in which an action is expected to work: these literals hold, and every other atom has the value `rest`. */
export interface PredictedPrecondition {
  readonly literals: readonly number[];
  readonly rest: Bit;
  /** The effects that it is expected to have on the atoms that all steps share. */
  readonly effects: readonly number[];
}

/** The chance of each literal: 0 if refuted, 1 if proved. */
export interface Prior {
  /** Takes in the latest evidence. */
  update(): void;
  chances(space: VersionSpace): Float64Array;
  /** What to try in turn for an action's first success, before searching for one. */
  predictions?(space: VersionSpace): readonly PredictedPrecondition[];
  /** Whether nearly every test is expected to succeed, so that the length of the plans decides the cost. */
  readonly confident?: boolean;
}

/** Chances, and factors of chances, before anything is known of the agent. */
export const GUESSES = {
  deletedIsRequired: 0.9,
  addedIsForbidden: 0.4,
  equality: 0.01,
  inequality: 0.03,
  repeatedArgument: 0.02,
  restricted: 0.02,
};
const CONSTANT_ARGUMENT = 0.3;
const SECOND_OF_PREDICATE = 0.6;
/** The chance that no precondition mentions a given parameter, against what independence would give. */
const UNCONSTRAINED_PARAMETER = 0.2;
const NEGATIVE_PER_PREDICATE = 0.1;

interface Shape {
  /** For each candidate: its predicate, its text (shared with other actions), and its share of its predicate. */
  readonly predicate: number[];
  readonly text: number[];
  readonly share: number[];
  /** For each parameter, the positive literals that mention it. */
  readonly mentions: Int32Array[];
  /** How many preconditions a predicate is expected to give before anything is known. */
  readonly usual: number;
}

/** Required and settled counts, indexed as literals are. */
class Tally {
  readonly hits: Float64Array;
  readonly trials: Float64Array;
  constructor(size: number) {
    this.hits = new Float64Array(2 * size);
    this.trials = new Float64Array(2 * size);
  }
  add(index: number, hits: number, trials: number): void {
    this.hits[index] += hits;
    this.trials[index] += trials;
  }
  rate(index: number, guess: number, weight: number): number {
    return (this.hits[index] + guess * weight) / (this.trials[index] + weight);
  }
}

/** Makes it likelier that one of the literals about a parameter is required. */
function favour(chances: Float64Array, literals: Int32Array): void {
  let none = 1;
  for (let at = 0; at < literals.length; at++) none *= 1 - chances[literals[at]];
  for (let at = 0; at < literals.length; at++) chances[literals[at]] /= 1 - none * (1 - UNCONSTRAINED_PARAMETER);
}

export class StructuralPrior implements Prior {
  private readonly shapes = new Map<VersionSpace, Shape>();
  private readonly texts = new Map<string, number>();
  private byPredicate = new Tally(0);
  private byText = new Tally(0);
  private inequalities = new Tally(0);

  constructor(
    private readonly evidence: { readonly vocabulary: Vocabulary; readonly spaces: ReadonlyMap<string, VersionSpace> },
  ) {
    for (const space of evidence.spaces.values()) this.shapes.set(space, this.shapeOf(space));
  }

  update(): void {
    this.byPredicate = new Tally(this.evidence.vocabulary.predicates.length);
    this.byText = new Tally(this.texts.size);
    this.inequalities = new Tally(1);
    for (const [space, shape] of this.shapes) if (space.successes > 0) this.count(space, shape);
  }

  chances(space: VersionSpace): Float64Array {
    const shape = this.shapes.get(space) as Shape;
    const { status } = space.preconditions;
    const chances = new Float64Array(status.length);
    const used = new Uint8Array(this.evidence.vocabulary.predicates.length);
    for (let candidate = 0; candidate < shape.predicate.length; candidate++) {
      if (this.expected(space, candidate)) used[shape.predicate[candidate]] = 1;
    }
    for (let literal = 0; literal < status.length; literal++) {
      if (status[literal] === OPEN) chances[literal] = this.guess(space, shape, used, literal);
      else if (status[literal] === PROVED) chances[literal] = 1;
    }
    for (const literals of shape.mentions) favour(chances, literals);
    return chances;
  }

  private guess(space: VersionSpace, shape: Shape, used: Uint8Array, literal: number): number {
    const { modes } = space.effects;
    const candidate = literal >> 1;
    const sign = literal & 1;
    if (candidate >= modes.length) return sign ? GUESSES.equality : this.inequalities.rate(0, GUESSES.inequality, 4);
    if (modes[candidate] === (sign ? DELETE : ADD)) return sign ? GUESSES.deletedIsRequired : GUESSES.addedIsForbidden;
    const predicate = shape.predicate[candidate];
    const usual = sign ? shape.usual : NEGATIVE_PER_PREDICATE;
    const rate = this.byPredicate.rate(literalFor(predicate, sign), usual, sign ? 2 : 4);
    const guess = rate * shape.share[candidate] * (sign && used[predicate] ? SECOND_OF_PREDICATE : 1);
    return Math.min(0.85, this.byText.rate(literalFor(shape.text[candidate], sign), guess, sign ? 1.5 : 4));
  }

  /** Whether an atom is required, or deleted and so most likely required. */
  private expected({ preconditions, effects }: VersionSpace, candidate: number): boolean {
    const status = preconditions.status[literalFor(candidate, 1)];
    return status === PROVED || (status === OPEN && effects.modes[candidate] === DELETE);
  }

  private count(space: VersionSpace, { predicate, text, share, usual }: Shape): void {
    const { status, proved } = space.preconditions;
    const { count, atoms } = space.candidates;
    const forbids = proved.some((literal) => literal < 2 * count && literal % 2 === 0);
    for (let candidate = 0; candidate < count; candidate++) {
      const negative = status[2 * candidate];
      const positive = status[2 * candidate + 1];
      const required = this.expected(space, candidate);
      // Likely literals are tested last, so leaving the open ones out would bias the rate downward.
      const hits = required ? 1 : positive === OPEN ? usual * share[candidate] : 0;
      this.byPredicate.add(literalFor(predicate[candidate], 1), hits, share[candidate]);
      if (required || positive === REFUTED) this.byText.add(literalFor(text[candidate], 1), hits, 1);
      if (!forbids || negative === OPEN) continue;
      this.byPredicate.add(literalFor(predicate[candidate], 0), Number(negative === PROVED), share[candidate]);
      this.byText.add(literalFor(text[candidate], 0), Number(negative === PROVED), 1);
    }
    for (let candidate = count; candidate < atoms.length; candidate++) {
      if (status[2 * candidate] !== OPEN) this.inequalities.add(0, Number(status[2 * candidate] === PROVED), 1);
    }
  }

  private shapeOf({ candidates, action, vocabulary }: VersionSpace): Shape {
    const atoms = candidates.atoms.slice(0, candidates.count);
    const indices = new Map(vocabulary.predicates.map(({ name }, index) => [name, index]));
    const predicate = atoms.map(([name]) => indices.get(name) as number);
    const wellTyped = candidates.count - candidates.restricted.length;
    const weights = atoms.map(([, ...terms], candidate) => {
      const constants = terms.filter((term) => !isVariable(term)).length;
      return (
        (new Set(terms).size < terms.length ? GUESSES.repeatedArgument : 1) *
        CONSTANT_ARGUMENT ** constants *
        (candidate < wellTyped ? 1 : GUESSES.restricted)
      );
    });
    const totals = new Map<number, number>();
    for (const [candidate, index] of predicate.entries())
      totals.set(index, (totals.get(index) ?? 0) + weights[candidate]);
    const share = weights.map((weight, candidate) => weight / Math.max(1, totals.get(predicate[candidate]) ?? 0));
    const text = atoms.map(atomKey).map((key) => {
      if (!this.texts.has(key)) this.texts.set(key, this.texts.size);
      return this.texts.get(key) as number;
    });
    const mentions = action.parameters.map(({ name }) =>
      Int32Array.from(atoms.keys())
        .filter((at) => atoms[at].includes(name))
        .map((at) => literalFor(at, 1)),
    );
    const usual = Math.min(0.6, (1.5 + 0.8 * action.parameters.length) / share.reduce((sum, one) => sum + one, 0));
    return { predicate, text, share, mentions, usual };
  }
}
