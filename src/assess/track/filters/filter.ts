/** What the six proposals share: particles, and the drift that is pending on them. */
import type { Random } from "../../../core/random.js";
import type { Findings } from "../checks.js";
import type { Population } from "../particles/population.js";
import { agreeing, type Check, LANES, lowestLane } from "../particles/score.js";

/** The features whose joint values the most probable model is searched over. */
const MOST_CONTESTED = 12;
/** The blocks that a plan's probability is estimated from, at most. */
const MOST_SAMPLES = 32;

export abstract class Filter {
  /** At `2 * feature + bit`: the chance that the feature holds now, in a particle that has that bit. */
  readonly chances: Float64Array;

  constructor(
    readonly population: Population,
    /** The likelihood of an observation that disagrees with a model. */
    protected readonly noise: number,
  ) {
    this.chances = Float64Array.from({ length: 2 * population.store.width }, (_, at) => at % 2);
  }

  /** Lets the time of one observation pass. */
  abstract advance(): void;

  /** Gives about the probability that the belief had given to these findings. */
  abstract absorb(findings: Findings, random: Random): Promise<number>;

  edit(feature: number, value: number): void {
    this.chances.set([0, 1], 2 * feature);
    this.population.set([[feature, value]]);
  }

  probability(feature: number): number {
    const share = this.population.shares[feature];
    return Math.min(1, Math.max(0, (1 - share) * this.chances[2 * feature] + share * this.chances[2 * feature + 1]));
  }

  /** For 32 particles drawn from `offset`, the chance in each that a feature holds. */
  sample(offset: number): (feature: number, lane: number) => number {
    const block = this.population.sample(offset);
    return (feature, lane) => this.chances[2 * feature + ((block[feature] >>> lane) & 1)];
  }

  /** The probability that the true model agrees with a check. */
  agreement(check: Check, random: Random): number {
    const count = Math.min(MOST_SAMPLES, Math.ceil(this.population.size / LANES));
    const offset = random();
    let sum = 0;
    for (let at = 0; at < count; at++)
      sum += this.agreementIn(this.population.sample((at + offset) / count), check, random);
    return sum / count;
  }

  /** Rounding each probability could drop both of two rival explanations, so contested features are taken jointly. */
  mostProbable(): Uint8Array {
    const { population, chances } = this;
    const probabilities = population.shares.map((_, feature) => this.probability(feature));
    const margin = (feature: number): number => Math.abs(probabilities[feature] - 0.5);
    const contested = [...probabilities.keys()]
      .filter((feature) => margin(feature) < 0.45)
      .sort((a, b) => margin(a) - margin(b))
      .slice(0, MOST_CONTESTED);
    const mass = new Float64Array(2 ** contested.length);
    for (let particle = 0; particle < population.size; particle++) {
      let [index, weight] = [0, population.weight(particle)];
      contested.forEach((feature, at) => {
        const chance = chances[2 * feature + population.bit(particle, feature)];
        index |= Number(chance > 0.5) << at;
        weight *= Math.max(chance, 1 - chance);
      });
      mass[index] += weight;
    }
    const best = mass.indexOf(Math.max(...mass));
    const bits = Uint8Array.from(probabilities, (probability) => Number(probability > 0.5));
    for (const [at, feature] of contested.entries()) bits[feature] = (best >> at) & 1;
    return bits;
  }

  protected agreementIn(block: Int32Array, check: Check, _random: Random): number {
    return lanesOf(agreeing(check, block, 0)).length / LANES;
  }
}

/** The mean over the lanes of a block. */
export function overLanes(value: (lane: number) => number): number {
  let sum = 0;
  for (let lane = 0; lane < LANES; lane++) sum += value(lane);
  return sum / LANES;
}

export function lanesOf(mask: number): number[] {
  const lanes: number[] = [];
  for (let rest = mask; rest; rest &= rest - 1) lanes.push(lowestLane(rest));
  return lanes;
}
