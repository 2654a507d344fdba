import type { Random } from "../../../core/random.js";
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import { candidateOf, literalFor } from "../../../lifted/candidates.js";

/** The literals of one possible precondition. */
export type Hypothesis = readonly number[];

const WANTED = 400;
const DRAWS = 8000;
/** The chance of one more negative literal, of an equality, and that a predicate occurs with both signs. */
const ANOTHER_NEGATIVE = 0.35;
const AN_EQUALITY = 0.01;
const BOTH_SIGNS = 0.35;

/** Draws literals in proportion to their chances. */
class Urn {
  readonly total: number;
  private readonly bounds: number[];

  constructor(
    private readonly literals: readonly number[],
    chances: Float64Array,
  ) {
    let sum = 0;
    this.bounds = literals.map((literal) => {
      sum += chances[literal];
      return sum;
    });
    this.total = sum;
  }

  draw(random: Random): number {
    const target = random() * this.total;
    let low = 0;
    let high = this.bounds.length - 1;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.bounds[middle] <= target) low = middle + 1;
      else high = middle;
    }
    return this.literals[low];
  }
}

/** Preconditions from the prior that explain every failure of an action which has not yet succeeded. */
export function sampleHypotheses(space: VersionSpace, chances: Float64Array, random: Random): Hypothesis[] {
  const { atoms, count, distinct } = space.candidates;
  const literals = (sign: number): number[] => Array.from({ length: count }, (_, at) => literalFor(at, sign));
  const [negatives, positives] = [new Urn(literals(0), chances), new Urn(literals(1), chances)];
  const [equalities, inequalities] = [distinct.violated, distinct.violated.map((one) => one ^ 1)].map(
    (some) => new Urn(some, chances),
  );
  const explainsAll = failureTest(space);
  const wait = (): number => -Math.log(random());
  const hypotheses: Hypothesis[] = [];
  for (let draws = 0; draws < DRAWS && hypotheses.length < WANTED; draws++) {
    const drawn = [...space.preconditions.proved];
    const equal = equalities.total > 0 && random() < AN_EQUALITY;
    if (equal) drawn.push(equalities.draw(random));
    for (
      let chance = equal ? ANOTHER_NEGATIVE : 1;
      negatives.total > 0 && random() < chance;
      chance = ANOTHER_NEGATIVE
    ) {
      drawn.push(negatives.draw(random));
    }
    const negated = drawn.length;
    const bothSigns = random() < BOTH_SIGNS;
    // A Poisson number of draws from each urn.
    for (const urn of [positives, inequalities]) {
      for (let time = wait(); time < urn.total; time += wait()) {
        const literal = urn.draw(random);
        let clash = false;
        for (let at = 0; at < negated; at++) {
          clash ||= drawn[at] === (literal ^ 1);
          clash ||= !bothSigns && atoms[candidateOf(drawn[at])][0] === atoms[candidateOf(literal)][0];
        }
        if (!clash) drawn.push(literal);
      }
    }
    if (explainsAll(drawn)) hypotheses.push(drawn);
  }
  return hypotheses;
}

/** Keeps a bit set for each literal of the failures that violated it. */
function failureTest({ preconditions }: VersionSpace): (literals: Hypothesis) => boolean {
  const { clauses, status } = preconditions;
  const words = Math.ceil(clauses.length / 32);
  const violatedIn = new Int32Array(status.length * words);
  const all = new Int32Array(words);
  clauses.forEach(({ suspects }, index) => {
    all[index >> 5] |= 1 << index;
    for (const literal of suspects) violatedIn[literal * words + (index >> 5)] |= 1 << index;
  });
  return (literals) => {
    for (let word = 0; word < words; word++) {
      let explained = 0;
      for (let at = 0; at < literals.length; at++) explained |= violatedIn[literals[at] * words + word];
      if (explained !== all[word]) return false;
    }
    return true;
  };
}
