import type { Evidence } from "../../evidence/strips/evidence.js";
import { type PredictedPrecondition, type Prior, StructuralPrior } from "../../evidence/strips/prior.js";
import type { VersionSpace } from "../../evidence/strips/version-space.js";

/** After this many failed attempts and no success, a guide would only mislead the search. */
const GIVE_UP = 8;

export const ALL_TRUE: PredictedPrecondition = { literals: [], rest: 1, effects: [] };

/** The structural prior, adjusted by what a guide expects: an old model, or noisy traces. */
export abstract class GuidedPrior implements Prior {
  private readonly structural: StructuralPrior;

  constructor(protected readonly evidence: Evidence) {
    this.structural = new StructuralPrior(evidence);
  }

  update(): void {
    this.structural.update();
  }

  chances(space: VersionSpace): Float64Array {
    const chances = this.structural.chances(space);
    const misled = space.successes === 0 && space.failures - space.tracedFailures >= GIVE_UP;
    return misled ? chances : this.adjusted(space, chances);
  }

  /** It may change the structural `chances` in place. */
  protected abstract adjusted(space: VersionSpace, chances: Float64Array): Float64Array;
}
