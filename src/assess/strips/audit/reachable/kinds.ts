/**
 * The kinds of step that the audit wants to have tried. A step that should run is classed by the values of its atoms,
 * alone, in pairs and in triples, and by what its arguments and the other objects are like. A step that should fail
 * is classed by the condition that it lacks, together with whatever could stand in for that condition.
 */
import { PROVED } from "../../../../evidence/strips/preconditions.js";
import type { VersionSpace } from "../../../../evidence/strips/version-space.js";
import { candidateOf, literalFor } from "../../../../lifted/candidates.js";
import type { Binding } from "../../../../lifted/problem-instance.js";
import type { State } from "../../../../lifted/state.js";
import { colouringOf, mix, setHash } from "../../../strategy/colouring.js";
import { type Kind, kindsInState } from "../../../strategy/kinds.js";
import { atomsOf } from "../../reachable/knowledge.js";
import type { KeySet } from "./key-set.js";

/**
 * A kind of this weight or more is worth a query. Lighter ones only fill the queries that are asked anyway. A rich
 * domain has no end of fine kinds, so a long audit keeps to the coarse ones.
 */
export const WORTH_A_QUERY = { early: 1, late: 5 };
const EXTRA = 0.4;
/** Pairs and triples are followed for so many of the atoms that vary. */
const TRACKED = { pairs: 24, triples: 10 };
/** Of the failures that no proved literal explains, so many count as conditions. */
const MOST_CLAUSES = 6;
/** In place of a condition's number. */
const [RUNS, SEVERAL, UNKNOWN] = [-1, -2, -3];

/** What the model makes of the values that a step's candidates have. */
export interface Expectation {
  readonly runs: boolean;
  /** If it should not run: the condition that it lacks. */
  readonly lacks: number;
  /** Whether it has every other literal that may be required. */
  readonly clean: boolean;
}

/** Kinds that many steps may share. Those that have been met are dropped from it as the audit goes on. */
export class Kinds {
  private weights: readonly number[] = [];
  private weighedAt = -1;

  constructor(
    public list: readonly Kind[],
    /** How many kinds had been met when that was last done. */
    private prunedAt = 0,
  ) {}

  /** The weights of those that are neither met nor planned. They are remembered while `moment` stays the same. */
  openWeights(met: KeySet, planned: ReadonlySet<number>, moment: number): readonly number[] {
    if (this.weighedAt === moment) return this.weights;
    if (this.prunedAt !== met.size) this.list = this.list.filter(({ key }) => !met.has(key));
    const weights: number[] = [];
    for (const { key, weight } of this.list) if (!planned.has(key)) weights.push(weight);
    this.weights = weights;
    this.prunedAt = met.size;
    this.weighedAt = moment;
    return weights;
  }
}

export class KindsOfStep {
  /** Each is a list of literals, of which one is required. */
  readonly conditions: readonly (readonly number[])[];
  /** The candidates that successes have had both ways. */
  private readonly free: number[];
  /** For each condition, the parameters that it names. */
  private readonly named: number[][];
  private readonly salt: number;

  constructor(
    private readonly space: VersionSpace,
    /** Kinds in it may be left out of any list. */
    private readonly met: KeySet,
  ) {
    const { candidates, preconditions, vocabulary, action } = space;
    const clauses: number[][] = [];
    for (const { suspects } of preconditions.clauses.toSorted((a, b) => a.suspects.length - b.suspects.length)) {
      if (clauses.length < MOST_CLAUSES && !clauses.some((fewer) => fewer.every((one) => suspects.includes(one))))
        clauses.push(suspects);
    }
    this.conditions = [...preconditions.proved.map((literal) => [literal]), ...clauses];
    this.free = [...Array(candidates.count).keys()].filter(
      (one) =>
        !space.mayRequire(literalFor(one, 0)) && !space.mayRequire(literalFor(one, 1)) && !space.redundant.has(one),
    );
    this.named = this.conditions.map((literals) => [
      ...new Set(literals.flatMap((one) => atomsOf(space)[candidateOf(one)].terms).filter((term) => term >= 0)),
    ]);
    this.salt = vocabulary.actions.indexOf(action);
  }

  /** Met only by a step of the audit itself, so that every action has one. */
  audited(runs: boolean): Kind {
    return { key: this.key(RUNS, 0, Number(runs)), weight: 12 };
  }

  /** `suspects` are the literals that a step violates and that may be required. */
  expect(suspects: readonly number[]): Expectation {
    if (suspects.length === 0) return { runs: true, lacks: RUNS, clean: true };
    const proved = suspects.filter((literal) => this.space.preconditions.status[literal] === PROVED);
    const first = this.conditions.findIndex((literals) => literals.every((one) => suspects.includes(one)));
    const lacks = proved.length > 1 ? SEVERAL : first < 0 ? UNKNOWN : first;
    return { runs: false, lacks, clean: lacks >= 0 && suspects.length === this.conditions[lacks].length };
  }

  /** `values` are those of the candidates, the equalities included. */
  ofValues(values: readonly number[], suspects: readonly number[]): Kind[] {
    const { runs, lacks, clean } = this.expect(suspects);
    const { count } = this.space.candidates;
    const literals = values.map((value, candidate) => literalFor(candidate, value));
    const kinds: Kind[] = [];
    this.add(kinds, this.key(lacks, 1, setHash(literals)), EXTRA / 2);
    // With equal arguments, a conditional effect may fall on an atom that is changed anyway.
    if (runs) this.addCombinations(kinds, literals, setHash(literals.slice(count)));
    else {
      const few = lacks >= 0 && suspects.length <= this.conditions[lacks].length + 1;
      this.add(kinds, this.key(lacks, 2, setHash(suspects)), clean ? 9 : few ? 2 : EXTRA);
      for (const literal of literals) this.add(kinds, this.key(lacks, 3, literal), lacks >= 0 ? 3 : 1.5);
      if (clean) for (const literal of literals) this.add(kinds, this.key(lacks, 4, literal), 5);
    }
    return kinds;
  }

  ofArguments({ runs, lacks, clean }: Expectation, state: State, args: Binding): Kind[] {
    const colouring = colouringOf(state, true);
    const { shallow } = colouring;
    const kinds: Kind[] = [];
    this.add(kinds, this.key(lacks, 5, colouring.ofListAt(args, 2)), EXTRA / 2);
    const note = (sort: number, hash: number, weight: number): void => {
      this.add(kinds, this.key(lacks, sort, hash), weight);
      if (clean && !runs) this.add(kinds, this.key(lacks, sort + 1, hash), weight);
    };
    // What stands in for a condition is about the same objects.
    const isNear = (at: number): boolean => runs || (lacks >= 0 && this.named[lacks].includes(at));
    for (let at = 0; at < args.length; at++) {
      const object = args[at];
      const near = isNear(at);
      note(6, mix(shallow[0][object], at), near ? 6 : EXTRA);
      note(8, mix(shallow[1][object], at), near ? 3 : EXTRA);
      for (let other = 0; other < at; other++)
        note(10, mix(mix(colouring.between(object, args[other]), other), at), near && isNear(other) ? 4 : EXTRA);
      // Each kind of argument is also tried in some step that should fail, for whatever reason.
      for (let depth = 0; depth < 2 && !runs; depth++)
        this.add(kinds, this.key(SEVERAL, 12 + depth, mix(shallow[depth][object], at)), 2 - depth);
    }
    return kinds;
  }

  /** An action without parameters finds its objects for itself, so the rest of the state is all that matters to it. */
  ofState({ runs, lacks, clean }: Expectation, state: State): Kind[] {
    const bare = this.space.action.parameters.length === 0;
    const weights = runs ? (bare ? [6, 2, EXTRA] : [2, EXTRA]) : [clean || bare ? WORTH_A_QUERY.early : EXTRA];
    return kindsInState(colouringOf(state, !bare), this.key(lacks, 14, Number(clean)), weights);
  }

  private addCombinations(kinds: Kind[], literals: readonly number[], equalities: number): void {
    const { free } = this;
    const base = this.key(RUNS, 15, equalities);
    this.add(kinds, base, 9);
    for (let at = 0; at < free.length; at++) {
      const single = mix(base, literals[free[at]]);
      this.add(kinds, single, 8);
      for (let second = 0; second < at && at < TRACKED.pairs; second++) {
        const pair = mix(single, literals[free[second]]);
        this.add(kinds, pair, 4);
        for (let third = 0; third < second && at < TRACKED.triples; third++)
          this.add(kinds, mix(pair, literals[free[third]]), 2);
      }
    }
  }

  private add(kinds: Kind[], key: number, weight: number): void {
    if (!this.met.has(key)) kinds.push({ key, weight });
  }

  private key(lacks: number, sort: number, hash: number): number {
    return mix(mix(mix(this.salt, lacks), sort), hash);
  }
}
