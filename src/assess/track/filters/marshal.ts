/**
 * The five proposals of Marshal (Bryce, Benton and Boldt), as docs/tracking.md defines them. Each is its own drift
 * prior, so the importance weight is the likelihood alone.
 */
import type { Random } from "../../../core/random.js";
import type { Proposal } from "../../../formats/track.js";
import type { Findings } from "../checks.js";
import { type Features, ROLES } from "../features.js";
import type { Mutation } from "../particles/job.js";
import type { Population } from "../particles/population.js";
import { Filter } from "./filter.js";

/** How much less likely W and WG are to make a move that leaves a model less well formed. */
const TOLERANCE = 0.1;

export class MarshalFilter extends Filter {
  /** None for V. */
  private readonly mutation?: Mutation;

  constructor(population: Population, noise: number, features: Features, proposal: Exclude<Proposal, "repair">) {
    super(population, noise);
    if (proposal === "v" || features.all.length === 0) return;
    const groups = proposal.endsWith("g") ? relatedGroups(features) : features.all.map((feature) => [feature]);
    this.mutation = { groups, tolerance: proposal.startsWith("w") ? TOLERANCE : 1 };
  }

  advance(): void {}

  async absorb({ facts, check }: Findings, random: Random): Promise<number> {
    const { population, mutation, noise } = this;
    let expected = 1;
    for (const [feature, holds] of facts) expected *= holds ? this.probability(feature) : 1 - this.probability(feature);
    if (facts.length > 0) population.set(facts.map(([feature, holds]) => [feature, Number(holds)]));
    if (!check) return expected;
    expected *= this.agreementIn(population.sample(random()), check, random);
    if (mutation) {
      await population.update({ mutation, score: { check, logRatio: Math.log((1 - noise) / noise) } }, random);
      await population.resample(0, random);
    }
    return expected;
  }
}

/** The features with the same predicate in the same role, across actions. */
export function relatedGroups(features: Features): number[][] {
  const groups = new Map<string, number[]>();
  for (const feature of features.all) {
    const key = `${features.literal(feature).atom[0]} ${feature % ROLES}`;
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(feature);
  }
  return [...groups.values()];
}
