/** For one way of repeating arguments, the state that satisfies the greatest weight of hypotheses, by local search. */
import { pick, type Random, shuffled } from "../../../../core/random.js";
import { type Candidates, candidateOf, type Pattern, signOf } from "../../../../lifted/candidates.js";
import type { Hypothesis, Sample } from "./hypotheses.js";

/** A hypothesis counts by this much less for each literal violated. Near misses smooth out the luck of the sample. */
const NEAR_MISS = 0.07;
const CREDIT = Float64Array.from({ length: 256 }, (_, misses) => NEAR_MISS ** misses);
const PASSES = 2;

/** What a state is to satisfy. */
export interface Objective {
  readonly samples: readonly Sample[];
  /** A hazard for making all of a predicate's atoms false, beside what the hypotheses say. */
  hazard(predicate: string, atoms: number): number;
  /** Whether a predicate's atoms may differ in value. */
  splits(predicate: string): boolean;
}

export interface Choice {
  /** For each group of the pattern. */
  readonly values: Int8Array;
  readonly score: number;
}

export class Cover {
  /** Those that these arguments can satisfy, with groups in the place of candidates. */
  private readonly hypotheses: Hypothesis[] = [];
  private readonly weights: number[] = [];
  /** For each group, the hypotheses that mention it: twice the index, plus one if they want it true. */
  private readonly mentions: number[][];
  /** The groups of each predicate that may be true. */
  private readonly predicates: number[][];
  /** Those of them whose atoms may differ. */
  private readonly split = new Set<readonly number[]>();
  /** Of each group, if it is false. */
  private readonly hazards: Float64Array;
  private readonly values: Int8Array;
  /** How many literals of each hypothesis the values violate. */
  private readonly misses: Uint8Array;
  private credit = 0;
  private hazard = 0;

  /** The `barred` groups stay false. */
  constructor(candidates: Candidates, pattern: Pattern, objective: Objective, barred: ReadonlySet<number>) {
    this.mentions = pattern.groups.map(() => []);
    for (const { hypotheses, weight } of objective.samples) {
      for (const hypothesis of hypotheses) {
        const literals = onGroups(hypothesis, pattern);
        if (!literals || (barred.size > 0 && literals.some((one) => signOf(one) && barred.has(one >> 1)))) continue;
        for (const one of literals) this.mentions[one >> 1].push(2 * this.weights.length + signOf(one));
        this.hypotheses.push(literals);
        this.weights.push(weight);
      }
    }
    const predicates = new Map<string, number[]>();
    pattern.groups.forEach(([candidate], group) => {
      const [predicate] = candidates.atoms[candidate];
      if (!predicates.has(predicate)) predicates.set(predicate, []);
      if (!barred.has(group)) predicates.get(predicate)?.push(group);
    });
    this.predicates = [...predicates.values()];
    this.hazards = new Float64Array(pattern.groups.length);
    for (const [predicate, groups] of predicates) {
      if (objective.splits(predicate)) this.split.add(groups);
      const hazard = objective.hazard(predicate, groups.length);
      for (const group of groups) this.hazards[group] = hazard / groups.length;
    }
    this.values = new Int8Array(pattern.groups.length);
    this.misses = new Uint8Array(this.weights.length);
  }

  /** Climbs from a state that suits one of the hypotheses. Undefined if these arguments suit none. */
  climb(random: Random): Choice | undefined {
    if (this.hypotheses.length === 0) return undefined;
    const plain = random() < 0.5;
    this.start(pick(random, this.hypotheses), random, plain);
    for (let pass = 0; pass < PASSES; pass++) {
      const order = shuffled(random, this.predicates);
      for (const groups of order) if (pass === 0 || plain || !this.split.has(groups)) this.movePredicate(groups);
      for (const groups of order.filter((one) => this.split.has(one)))
        for (const group of shuffled(random, groups)) this.moveAtom(group);
    }
    return { values: this.values.slice(), score: this.score };
  }

  private get score(): number {
    return this.credit * Math.exp(-this.hazard);
  }

  /** Each predicate is as dense as the hypothesis has it. The rest are true if `plain`, and else as dense as all its literals. */
  private start(hypothesis: Hypothesis, random: Random, plain: boolean): void {
    const { values, misses } = this;
    const density = (literals: Hypothesis): number => literals.filter(signOf).length / literals.length;
    const usual = plain ? 1 : density(hypothesis);
    for (const groups of this.predicates) {
      const own = hypothesis.filter((literal) => groups.includes(literal >> 1));
      const chance = own.length > 0 ? density(own) : Number(random() < usual);
      const splits = this.split.has(groups);
      for (const group of groups) values[group] = Number(splits ? random() < chance : chance === 1);
      for (const literal of splits ? own : []) values[literal >> 1] = signOf(literal);
    }
    misses.fill(0);
    this.mentions.forEach((mentions, group) => {
      for (let at = 0; at < mentions.length; at++) misses[mentions[at] >> 1] += (mentions[at] & 1) ^ values[group];
    });
    this.credit = this.weights.reduce((sum, weight, at) => sum + weight * CREDIT[misses[at]], 0);
    this.hazard = this.hazards.reduce((sum, hazard, group) => (values[group] ? sum : sum + hazard), 0);
  }

  private movePredicate(groups: readonly number[]): void {
    for (const value of [0, 1]) {
      const [moved, before] = [groups.filter((group) => this.values[group] !== value), this.score];
      for (const group of moved) this.flip(group);
      if (this.score < before) for (const group of moved) this.flip(group);
    }
  }

  private moveAtom(group: number): void {
    const hazard = this.values[group] ? this.hazards[group] : -this.hazards[group];
    if (this.credit + this.gain(group) > this.credit * Math.exp(hazard)) this.flip(group);
  }

  /** In credit, if the group were flipped. */
  private gain(group: number): number {
    const { misses, weights } = this;
    const [mentions, value] = [this.mentions[group], this.values[group]];
    let gain = 0;
    for (let at = 0; at < mentions.length; at++) {
      const before = misses[mentions[at] >> 1];
      const after = (mentions[at] & 1) === value ? before + 1 : before - 1;
      gain += weights[mentions[at] >> 1] * (CREDIT[after] - CREDIT[before]);
    }
    return gain;
  }

  private flip(group: number): void {
    const [mentions, value] = [this.mentions[group], this.values[group]];
    this.credit += this.gain(group);
    this.hazard += value ? this.hazards[group] : -this.hazards[group];
    for (let at = 0; at < mentions.length; at++)
      this.misses[mentions[at] >> 1] += (mentions[at] & 1) === value ? 1 : -1;
    this.values[group] = 1 - value;
  }
}

/** The hypothesis as literals on the pattern's groups, or undefined if no state satisfies it for such arguments. */
function onGroups(hypothesis: Hypothesis, { groupOf, violated }: Pattern): number[] | undefined {
  for (let at = 0; at < hypothesis.length; at++) {
    const pair = candidateOf(hypothesis[at]) - groupOf.length;
    if (pair >= 0 && violated[pair] === hypothesis[at]) return undefined;
  }
  const literals: number[] = [];
  for (let at = 0; at < hypothesis.length; at++) {
    if (candidateOf(hypothesis[at]) >= groupOf.length) continue;
    const literal = 2 * groupOf[candidateOf(hypothesis[at])] + signOf(hypothesis[at]);
    if (literals.includes(literal ^ 1)) return undefined;
    if (!literals.includes(literal)) literals.push(literal);
  }
  return literals;
}
