/**
 * The search for a state in which an action works, after it has failed with every atom true. It samples
 * preconditions that would explain each failure so far, and picks the state that satisfies the most of them.
 */
import type { Aliasing } from "../../../core/aliasing.js";
import { pick, type Random } from "../../../core/random.js";
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import { type Bit, candidateOf, type Pattern, signOf } from "../../../lifted/candidates.js";
import { type Hypothesis, sampleHypotheses } from "./hypotheses.js";

const STARTS = 2;
/** One whole predicate false is the commonest answer, and leaves the fewest suspects to sort out afterwards. */
const SWEEP_BONUS = 3;
const ATOM_MOVES = 32;
const TRUST_THE_PRIOR = 12;
const DENSITIES = [0.4, 0.5, 0.6, 0.75, 0.85];
const RANDOM_DRAWS = 8;

export class FirstSuccessSearch {
  private readonly hypotheses: Hypothesis[];

  constructor(
    private readonly space: VersionSpace,
    chances: Float64Array,
    private readonly random: Random,
  ) {
    this.hypotheses = space.failures > 0 ? sampleHypotheses(space, chances, random) : [];
  }

  /** The arguments to make equal: none, until the failures point to a required equality. */
  aliasing(attempt: number): Aliasing {
    const { space, hypotheses, random } = this;
    const equal = hypotheses.filter((literals) => literals.some((literal) => space.isEquality(literal)));
    // Any one equality is a long shot, so they get their turn only now and then.
    if (equal.length > 0 && random() < (equal.length / hypotheses.length) ** 2)
      return space.aliasing(pick(random, equal));
    return space.aliasing(space.candidates.distinct.violated.filter(() => attempt > 0 && random() < 0.1 * attempt));
  }

  /** A value for each group of the pattern, in a state not known to fail. The `barred` groups stay false. */
  values(pattern: Pattern, barred: readonly number[] = []): Int8Array | undefined {
    const { count } = this.space.candidates;
    // The longer the search, the likelier that the prior is wrong about this action.
    const blind = this.random() < Math.min(0.5, (this.space.failures - TRUST_THE_PRIOR) / 40);
    if (blind) return this.untried(pattern, barred);
    const fitting = this.hypotheses.flatMap((literals) => {
      if (literals.some((literal) => pattern.violated.includes(literal))) return [];
      const onAtoms = literals.filter((literal) => candidateOf(literal) < count);
      return [onAtoms.map((literal) => 2 * pattern.groupOf[candidateOf(literal)] + signOf(literal))];
    });
    const predicates = this.byPredicate(pattern);
    // With no hypothesis to judge them by, none could win.
    const sweeps = [...new Set(fitting.length > 0 ? predicates : [])].map((groups): Int8Array => {
      const values = new Int8Array(predicates.length).fill(1);
      for (const group of groups) values[group] = 0;
      return values;
    });
    // A state tuned to some hypotheses is judged on the others, or it would win by their quirks.
    const [tuning, judging] = [fitting.slice(0, fitting.length >> 1), fitting.slice(fitting.length >> 1)];
    const climbs = tuning.slice(0, STARTS).map((start) => this.climb(predicates, start, tuning));
    let [best, most]: [Int8Array | undefined, number] = [climbs[0], 0];
    for (const [at, values] of [...sweeps, ...climbs].entries()) {
      const score = satisfied(values, judging) * (at < sweeps.length ? SWEEP_BONUS : 1);
      if (score > most) [best, most] = [values, score];
    }
    for (const group of barred) best?.fill(0, group, group + 1);
    return best && this.isNew(pattern, best) ? best : this.untried(pattern, barred);
  }

  /** For each group, all the groups of its predicate. */
  private byPredicate({ groups }: Pattern): number[][] {
    const lists = new Map<string, number[]>();
    return groups.map(([candidate], group) => {
      const [predicate] = this.space.candidates.atoms[candidate];
      const list = lists.get(predicate) ?? [];
      lists.set(predicate, list);
      list.push(group);
      return list;
    });
  }

  private climb(predicates: readonly number[][], start: Hypothesis, hypotheses: readonly Hypothesis[]): Int8Array {
    let values = new Int8Array(predicates.length).fill(1);
    // A predicate that is forbidden is seldom also required, so all its atoms start false.
    for (const literal of start.filter((one) => signOf(one) === 0)) {
      for (const group of predicates[candidateOf(literal)]) values[group] = 0;
    }
    for (const literal of start) values[candidateOf(literal)] = signOf(literal);
    let score = satisfied(values, hypotheses);
    const move = (groups: readonly number[], value: number): void => {
      if (groups.every((group) => values[group] === value)) return;
      const moved = values.slice();
      for (const group of groups) moved[group] = value;
      const gained = satisfied(moved, hypotheses);
      if (gained > score) [values, score] = [moved, gained];
    };
    for (const value of [0, 1, 0]) for (const groups of new Set(predicates)) move(groups, value);
    for (let moves = 0; moves < Math.min(ATOM_MOVES, 2 * values.length); moves++) {
      const group = Math.floor(this.random() * values.length);
      move([group], 1 - values[group]);
    }
    return values;
  }

  /** A random state, or else counts down from "all true": one of `failures + 1` states is new, unless there are no more. */
  private untried(pattern: Pattern, barred: readonly number[]): Int8Array | undefined {
    const { space, random } = this;
    const density = pick(random, DENSITIES);
    const free = [...pattern.groups.keys()].filter((group) => !barred.includes(group));
    const states = Math.min(space.failures + 1, 2 ** free.length);
    for (let state = space.failures > 0 ? -RANDOM_DRAWS : 0; state < states; state++) {
      const isTrue = (at: number): boolean => (state < 0 ? random() < density : at > 30 || !((state >> at) & 1));
      const values = new Int8Array(pattern.groups.length);
      for (const [at, group] of free.entries()) values[group] = Number(isTrue(at));
      if (this.isNew(pattern, values)) return values;
    }
    return undefined;
  }

  private isNew(pattern: Pattern, values: Int8Array): boolean {
    const { space } = this;
    return !space.preconditions.mustFail([...space.violations(pattern, (group) => values[group] as Bit)]);
  }
}

function satisfied(values: Int8Array, hypotheses: readonly Hypothesis[]): number {
  let count = 0;
  for (const literals of hypotheses) {
    let at = 0;
    while (at < literals.length && values[literals[at] >> 1] === (literals[at] & 1)) at++;
    if (at === literals.length) count++;
  }
  return count;
}
