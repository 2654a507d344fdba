/** A sample of 32 particles, examined closely: which flips would reverse each one's verdict on an observation. */
import type { Random } from "../../../core/random.js";
import type { Assignment } from "../particles/job.js";
import { type Analysis, analyse, type Mentions, type Pivot } from "../particles/pivots.js";
import { type Check, LANES, lowestLane } from "../particles/score.js";
import { lanesOf } from "./filter.js";

/** The most flips in one repair. */
const LONGEST_REPAIR = 6;

export interface Repair {
  readonly assignment: Assignment;
  /** The particles that it repairs. */
  readonly lanes: number;
}

export class ParticleSample {
  readonly analysis: Analysis;

  constructor(
    readonly block: Int32Array,
    private readonly check: Check,
    private readonly mentions: Mentions,
    /** As in `Filter`. */
    private readonly chances: Float64Array,
  ) {
    this.analysis = analyse(check, mentions, block);
  }

  agrees(lane: number): boolean {
    return ((this.analysis.agreeing >>> lane) & 1) === 1;
  }

  /** The chance that the feature differs from this particle's bit. */
  flipChance(feature: number, lane: number): number {
    return (this.block[feature] >>> lane) & 1 ? 1 - this.chances[2 * feature + 1] : this.chances[2 * feature];
  }

  /** For each particle, the chance that it agrees once the features not in `drawn` have drifted, to first order. */
  agreement(drawn: { has(feature: number): boolean }): number[] {
    const kept = new Array<number>(LANES).fill(1);
    let everywhere = 1;
    for (const { feature, reverses } of this.analysis.pivots) {
      if (drawn.has(feature)) continue;
      const word = this.block[feature];
      if (reverses === -1 && (word === 0 || word === -1)) everywhere *= 1 - this.flipChance(feature, 0);
      else {
        for (let rest = reverses; rest; rest &= rest - 1)
          kept[lowestLane(rest)] *= 1 - this.flipChance(feature, lowestLane(rest));
      }
    }
    return kept.map((chance, lane) => (this.agrees(lane) ? chance * everywhere : 1 - chance * everywhere));
  }

  /** The flips that make a particle agree, of those in `drawn` or with a chance of `least`. */
  singleRepairs(least: number, drawn: { has(feature: number): boolean }): Repair[] {
    const { agreeing, pivots } = this.analysis;
    if (agreeing === -1) return [];
    return pivots.flatMap(({ feature, reverses }) =>
      [0, 1].flatMap((value): Repair[] => {
        const lanes = reverses & ~agreeing & (value ? ~this.block[feature] : this.block[feature]);
        const chance = lanes ? this.flipChance(feature, lowestLane(lanes)) : 0;
        return chance >= least || (chance > 0 && drawn.has(feature)) ? [{ assignment: [[feature, value]], lanes }] : [];
      }),
    );
  }

  /** For each particle that no single flip repairs, several that do, drawn one at a time by their prior chance. */
  jointRepairs(random: Random): Repair[] {
    let { pivots } = this.analysis;
    const easy = pivots.reduce((lanes, { reverses }) => lanes | reverses, this.analysis.agreeing);
    if (easy === -1) return [];
    let agreeing = easy;
    const block = this.block.slice();
    const flips = Array.from({ length: LANES }, (): [number, number][] => []);
    for (let round = 0; round < LONGEST_REPAIR && agreeing !== -1; round++) {
      let moved = false;
      for (const lane of lanesOf(~agreeing)) {
        const fresh = pivots.filter(({ feature }) => !(((block[feature] ^ this.block[feature]) >>> lane) & 1));
        const feature = this.draw(fresh, "reverses", lane, random) ?? this.draw(fresh, "mends", lane, random);
        if (feature === undefined) continue;
        block[feature] ^= 1 << lane;
        flips[lane].push([feature, (block[feature] >>> lane) & 1]);
        moved = true;
      }
      if (!moved) break;
      const analysis = analyse(this.check, this.mentions, block);
      [agreeing, pivots] = [easy | analysis.agreeing, analysis.pivots];
    }
    const repaired = lanesOf(agreeing & ~easy);
    return repaired.map((lane) => ({ lanes: 1 << lane, assignment: flips[lane].sort((a, b) => a[0] - b[0]) }));
  }

  private draw(pivots: readonly Pivot[], way: "reverses" | "mends", lane: number, random: Random): number | undefined {
    let total = 0;
    let chosen: number | undefined;
    for (const pivot of pivots) {
      if (!((pivot[way] >>> lane) & 1)) continue;
      const chance = this.flipChance(pivot.feature, lane);
      total += chance;
      if (random() * total < chance) chosen = pivot.feature;
    }
    return chosen;
  }
}
