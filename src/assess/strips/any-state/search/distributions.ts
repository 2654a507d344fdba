/** Two distributions over the preconditions of an action that fails with its arguments distinct and every atom true. */
import type { Random } from "../../../../core/random.js";
import { hazardOf } from "../../../../evidence/strips/belief.js";
import type { VersionSpace } from "../../../../evidence/strips/version-space.js";
import { type Bit, candidateOf, literalFor, signOf } from "../../../../lifted/candidates.js";
import type { Hints } from "./hints.js";
import type { Draw } from "./hypotheses.js";
import { Urn } from "./urn.js";

/** The odds of 0, 1, 2 and more literals of a kind, if nothing is known of the agent. */
const BROAD = {
  equalities: Urn.of([50, 32, 15, 3]),
  inequalities: Urn.of([74, 22, 4]),
  negatives: Urn.of([20, 25, 25, 22, 5, 2, 1]),
  positives: Urn.of([4, 17, 18, 18, 17, 13, 7, 4, 2]),
};
const RESTRICTED = 0.3;
/** The mean number of negative literals beside the one that explains the first failure. */
const MORE_NEGATIVES = 0.5;
/** After this many further failures, the predicates' odds of being forbidden count by their square roots. */
const HALF_TRUST = 4;
/** How far a predicate's hazard of being required speaks against its being forbidden. */
const EXCLUSION = 0.3;
const SURE = 0.95;

type Kind = keyof typeof BROAD;

function urnOf(space: VersionSpace, kind: Kind, weightOf: (literal: number) => number): Urn {
  const onAtoms = kind === "positives" || kind === "negatives";
  const sign = kind === "positives" || kind === "equalities" ? 1 : 0;
  const fits = (literal: number): boolean =>
    signOf(literal) === sign && candidateOf(literal) < space.candidates.count === onAtoms && space.mayRequire(literal);
  return new Urn(space.preconditions.status.length, (literal) => (fits(literal) ? weightOf(literal) : 0));
}

/** Adds `count` draws, less those that contradict an earlier literal or that `accepts` turns down. */
function add(drawn: number[], urn: Urn, count: number, random: Random, accepts?: (literal: number) => boolean): void {
  for (let left = urn.total > 0 ? count : 0; left > 0; left--) {
    const literal = urn.draw(random);
    if (!drawn.includes(literal) && !drawn.includes(literal ^ 1) && (!accepts || accepts(literal))) drawn.push(literal);
  }
}

/** Any few literals. It depends on the vocabulary alone, so no other action and no guide can mislead it. */
export function broadDistribution(space: VersionSpace): Draw {
  const { atoms, count, restricted } = space.candidates;
  const sizes = new Map<string, number>();
  for (const [predicate] of atoms) sizes.set(predicate, (sizes.get(predicate) ?? 0) + 1);
  const perAtom = (literal: number): number =>
    candidateOf(literal) >= count - restricted.length && candidateOf(literal) < count ? RESTRICTED : 1;
  const perPredicate = (literal: number): number => perAtom(literal) / (sizes.get(atoms[candidateOf(literal)][0]) ?? 1);
  const kinds = Object.keys(BROAD) as Kind[];
  const counts = kinds.map((kind) => BROAD[kind]);
  const variants = [perAtom, perPredicate].map((weightOf) => kinds.map((kind) => urnOf(space, kind, weightOf)));
  return (random) => {
    const urns = variants[random() < 0.5 ? 0 : 1];
    const drawn = space.preconditions.proved.slice();
    for (let kind = 0; kind < urns.length; kind++) add(drawn, urns[kind], counts[kind].draw(random), random);
    return drawn;
  };
}

function poisson(mean: number, random: Random): number {
  let count = 0;
  const wait = (): number => -Math.log(random());
  for (let time = wait(); time < mean; time += wait()) count++;
  return count;
}

/** The summed weight of each predicate's literals of one sign. */
function byPredicate(
  { candidates }: VersionSpace,
  sign: Bit,
  weightOf: (literal: number) => number,
): Map<string, number> {
  const totals = new Map<string, number>();
  for (let candidate = 0; candidate < candidates.count; candidate++) {
    const [predicate] = candidates.atoms[candidate];
    totals.set(predicate, (totals.get(predicate) ?? 0) + weightOf(literalFor(candidate, sign)));
  }
  return totals;
}

/** What the prior's `chances` expect, with what the other actions and the problems suggest. */
export function informedDistribution(space: VersionSpace, chances: Float64Array, hints: Hints, failures: number): Draw {
  const { atoms, count, restricted } = space.candidates;
  const predicateOf = (literal: number): string => atoms[candidateOf(literal)][0];
  const weights = chances.map((chance, literal) => hazardOf(Math.min(SURE, chance)) * hints.factor(literal));
  const weightOf = (literal: number): number => weights[literal];
  const [forbidden, required] = [byPredicate(space, 0, weightOf), byPredicate(space, 1, weightOf)];
  // Each failure brings the predicates' odds closer together.
  const trust = HALF_TRUST / (HALF_TRUST + failures - 1);
  const scales = new Map(
    [...forbidden].map(([predicate, total]) => {
      const both = hints.bothSigns(predicate);
      const spared = both + (1 - both) * Math.exp(-EXCLUSION * (required.get(predicate) ?? 0));
      return [predicate, (total * spared) ** trust / total];
    }),
  );
  const negatives = urnOf(space, "negatives", (literal) => weights[literal] * (scales.get(predicateOf(literal)) ?? 0));
  const [positives, equalities, inequalities] = (["positives", "equalities", "inequalities"] as const).map((kind) =>
    urnOf(space, kind, weightOf),
  );
  const subtypes = new Urn(2 * count, (at) => (at >= 2 * (count - restricted.length) ? signOf(at) * chances[at] : 0));
  // The reason why the first attempt failed.
  const obstacles = [negatives, equalities, subtypes];
  const reasons = Urn.of([negatives.total > 0 ? 1 : 0, equalities.total > 0 ? hints.equalities : 0, subtypes.total]);
  return (random) => {
    const drawn = space.preconditions.proved.slice();
    if (reasons.total > 0) add(drawn, obstacles[reasons.draw(random)], 1, random);
    add(drawn, negatives, poisson(MORE_NEGATIVES, random), random);
    add(drawn, equalities, poisson(hints.equalities, random), random);
    const negated = drawn.filter((literal) => signOf(literal) === 0).map(predicateOf);
    const exclusive = negated.filter((predicate) => random() > hints.bothSigns(predicate));
    const accepts = (literal: number): boolean => !exclusive.includes(predicateOf(literal));
    add(drawn, positives, poisson(positives.total, random), random, accepts);
    add(drawn, inequalities, poisson(inequalities.total, random), random);
    return drawn;
  };
}
