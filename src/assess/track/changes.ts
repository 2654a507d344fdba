/** Watches each feature's probability, raises an alert when it has left its accepted value, and dates the change. */
import type { Drift } from "./drift.js";
import type { FeatureName, Features } from "./features.js";
import type { Filter } from "./filters/filter.js";

/** The probability at which a change is accepted. */
export const CONFIDENCE = 0.95;
/** A doubt that one event multiplies or divides by this much has met evidence, and not only drift or chance. */
const EVIDENCE = 4;

/** Times count observations, from 1. */
export interface Change extends FeatureName {
  readonly change: "added" | "removed";
  readonly probability: number;
  /** Whether an edit made it. */
  readonly edited: boolean;
  /** The last observation that spoke for the old value, or 0. The change came after it. */
  readonly after: number;
  /** The first sign of the change since then. */
  readonly since: number;
  readonly detected: number;
}

export class Watch {
  /** For each feature: the probability that it is not as accepted, as of the last look. */
  readonly doubts: Float64Array;
  /** When evidence last spoke for the accepted value, and when it first spoke against it since; or 0. */
  readonly confirmed: Float64Array;
  readonly suspected: Float64Array;

  constructor(
    private readonly features: Features,
    private readonly drift: Drift,
  ) {
    this.doubts = drift.unknown.slice();
    [this.confirmed, this.suspected] = [new Float64Array(features.width), new Float64Array(features.width)];
  }

  /** Accepts the changes that have become probable. Settling an unknown feature is learning, and no change. */
  look(filter: Filter, now: number, edited?: number): Change[] {
    const { drift, doubts, confirmed, suspected } = this;
    const changes: Change[] = [];
    for (const feature of this.features.all) {
      const probability = filter.probability(feature);
      const doubt = drift.accepted[feature] ? 1 - probability : probability;
      const expected = doubts[feature] + drift.hazard(feature);
      const unknown = drift.unknown[feature];
      doubts[feature] = doubt;
      if (doubt >= CONFIDENCE) {
        const [after, since] = [confirmed[feature], suspected[feature] || now];
        const change = drift.accepted[feature] ? "removed" : "added";
        const times = { edited: feature === edited, after: Math.min(after, since - 1), since, detected: now };
        if (!unknown) changes.push({ ...this.features.name(feature), change, probability: doubt, ...times });
        drift.accept(feature, 1 - drift.accepted[feature]);
        [doubts[feature], confirmed[feature], suspected[feature]] = [1 - doubt, now, 0];
      } else if (doubt > EVIDENCE * expected) suspected[feature] ||= now;
      else if (feature === edited || (doubt * EVIDENCE < expected && doubt < 1 - CONFIDENCE)) {
        [confirmed[feature], suspected[feature]] = [now, 0];
        if (doubt * EVIDENCE ** 2 < unknown) drift.accept(feature, 0);
      }
    }
    return changes;
  }

  /** How many features the belief expects to be wrong about, if it rounds each probability. */
  uncertainty(): number {
    let sum = 0;
    for (const doubt of this.doubts) sum += Math.min(doubt, 1 - doubt);
    return sum;
  }
}
