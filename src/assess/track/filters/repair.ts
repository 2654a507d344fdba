/**
 * The default filter. One particular change is far too rare for any particle to stumble on, so drift is not sampled
 * as it happens. It stays *pending*, as two numbers for each feature that all particles share (Rao-Blackwellisation).
 *
 * - A fact about one feature updates those numbers and the weights exactly.
 * - A check ties features together. Those whose flip is likely enough for particles to represent, before the
 *   observation or after it, are *released*: each particle draws them, from a proposal that favours the repairs that
 *   would explain the observation, and is weighted by likelihood times prior over proposal.
 * - The other flips stay pending, and are updated to first order from a sample of the particles.
 *
 * "Likely enough" is 4 / N^(3/4) for N particles, so the one approximation vanishes as they grow.
 * Resampling never touches what is pending, and a repair goes to a random half of the particles whatever else they
 * hold, so a change in one action costs the others nothing.
 */
import type { Random } from "../../../core/random.js";
import type { Fact, Findings } from "../checks.js";
import type { Drift } from "../drift.js";
import { ROLES } from "../features.js";
import type { Assignment } from "../particles/job.js";
import { redrawn } from "../particles/moves.js";
import { mentionsOf } from "../particles/pivots.js";
import type { Population } from "../particles/population.js";
import { type Check, LANES } from "../particles/score.js";
import { Filter, lanesOf } from "./filter.js";
import { ParticleSample } from "./particle-sample.js";

/** The share of resampling that ignores the weights. */
const RESERVE = 0.15;

type Released = Map<number, readonly [number, number]>;

export class RepairFilter extends Filter {
  private readonly threshold: number;

  constructor(
    population: Population,
    noise: number,
    private readonly drift: Drift,
  ) {
    super(population, noise);
    this.threshold = 4 / population.size ** 0.75;
    for (const [feature, chance] of drift.unknown.entries()) this.chances[2 * feature] = chance;
  }

  advance(): void {
    const { chances, drift } = this;
    for (let feature = 0; feature < drift.accepted.length; feature++) {
      const hazard = drift.hazard(feature);
      const [gain, kept] = [drift.accepted[feature] ? drift.rate : hazard, 1 - hazard - drift.rate];
      chances[2 * feature] = gain + kept * chances[2 * feature];
      chances[2 * feature + 1] = gain + kept * chances[2 * feature + 1];
    }
  }

  async absorb({ facts, check }: Findings, random: Random): Promise<number> {
    const expected = await this.absorbFacts(facts, random);
    return check ? expected * (await this.absorbCheck(check, random)) : expected;
  }

  protected override agreementIn(block: Int32Array, check: Check, random: Random): number {
    const { sample, released } = this.examine(block, check, random);
    return mean(sample.agreement(released), 0);
  }

  private async absorbFacts(facts: readonly Fact[], random: Random): Promise<number> {
    const { chances, population } = this;
    const bonuses: [number, number][] = [];
    let expected = 1;
    for (const [feature, holds] of facts) {
      expected *= holds ? this.probability(feature) : 1 - this.probability(feature);
      const [ifClear, ifSet] = [2 * feature, 2 * feature + 1].map((at) => {
        const likelihood = this.likelihood(holds ? chances[at] : 1 - chances[at]);
        chances[at] = Math.min(1, (chances[at] * this.likelihood(Number(holds))) / likelihood);
        return likelihood;
      });
      if (population.differIn(feature)) bonuses.push([feature, Math.log(ifSet / ifClear)]);
    }
    if (bonuses.length > 0) {
      await population.update({ bonuses });
      await population.resample(RESERVE, random);
    }
    return expected;
  }

  private async absorbCheck(check: Check, random: Random): Promise<number> {
    const { population } = this;
    const { sample, released } = this.examine(population.sample(random()), check, random);
    const agreement = sample.agreement(released);
    const likelihoods = agreement.map((chance) => this.likelihood(chance));
    const least = (this.threshold * mean(likelihoods, 1)) / this.likelihood(1);
    const repairs = new Map<string, Assignment>();
    let repaired = 0;
    // Flips that help only together cannot stay pending, where features are independent, however unlikely they are.
    for (const { assignment, lanes } of [...sample.singleRepairs(least, released), ...sample.jointRepairs(random)]) {
      repairs.set(assignment.join(), assignment);
      repaired |= lanes;
    }
    for (const repair of repairs.values()) for (const [feature] of repair) this.release(feature, released);

    const pending = repaired ? sample.agreement(released) : agreement;
    const [ifAgrees, ifNot] = [1, 0].map((verdict) => {
      const alike = pending.filter((_, lane) => Number(sample.agrees(lane)) === verdict);
      return this.likelihood(mean(alike, verdict));
    });
    this.updatePending(sample, likelihoods, released);
    for (const feature of released.keys()) this.chances.set([0, 1], 2 * feature);
    const release = { chances: released, repairs: [...repairs.values()], share: count(repaired) / (2 * LANES) };
    const score = { check, logRatio: Math.log(ifAgrees / ifNot) };
    await population.update({ release: released.size > 0 ? release : undefined, score }, random);
    await population.resample(RESERVE, random);
    return mean(agreement, 0);
  }

  /** Releases the features of the check whose flip is likely already, and draws them for the sample. */
  private examine(block: Int32Array, check: Check, random: Random): { sample: ParticleSample; released: Released } {
    const { chances, population } = this;
    const [mentions, released]: [ReturnType<typeof mentionsOf>, Released] = [mentionsOf(check), new Map()];
    for (const base of mentions.keys()) {
      for (let feature = base; feature < base + ROLES; feature++) {
        const share = population.shares[feature];
        if ((1 - share) * chances[2 * feature] + share * (1 - chances[2 * feature + 1]) < this.threshold) continue;
        this.release(feature, released);
        block[feature] = redrawn(block[feature], chances[2 * feature], chances[2 * feature + 1], random);
      }
    }
    return { sample: new ParticleSample(block, check, mentions, chances), released };
  }

  private release(feature: number, released: Released): void {
    released.set(feature, [this.chances[2 * feature], this.chances[2 * feature + 1]]);
  }

  /** Bayes' rule for each pending flip, with the likelihoods averaged over the sampled particles with the same bit. */
  private updatePending(sample: ParticleSample, likelihoods: readonly number[], released: Released): void {
    const sums = new Map<number, number>();
    const sum = (lanes: number): number => {
      const known = sums.get(lanes) ?? lanesOf(lanes).reduce((total, lane) => total + likelihoods[lane], 0);
      sums.set(lanes, known);
      return known;
    };
    const { agreeing, pivots } = sample.analysis;
    for (const { feature, reverses } of pivots) {
      for (let bit = 0; bit < 2 && !released.has(feature); bit++) {
        const lanes = bit ? sample.block[feature] : ~sample.block[feature];
        const turned = lanes & reverses;
        if (!turned) continue;
        const reversed = count(turned & agreeing) * this.likelihood(0) + count(turned & ~agreeing) * this.likelihood(1);
        const ratio = (sum(lanes & ~reverses) + reversed) / sum(lanes);
        const at = 2 * feature + bit;
        const flip = Math.min(1, ratio * (bit ? 1 - this.chances[at] : this.chances[at]));
        this.chances[at] = bit ? 1 - flip : flip;
      }
    }
  }

  /** Of an observation that the model agrees with by this chance. */
  private likelihood(agreement: number): number {
    return this.noise + (1 - 2 * this.noise) * agreement;
  }
}

const count = (lanes: number): number => (lanes === -1 ? LANES : lanesOf(lanes).length);

function mean(values: readonly number[], ifNone: number): number {
  return values.length > 0 ? values.reduce((sum, value) => sum + value, 0) / values.length : ifNone;
}
