/**
 * The drift prior. Before each observation every feature moves by itself: away from its *accepted* value with its
 * hazard, and back to it with probability `rate`. Without the way back, a long stream of valid plans would wear
 * away every precondition, since no valid plan ever speaks for one.
 */
import { EQUALS } from "../../core/atom.js";
import { type Features, FORBIDS, REQUIRES, ROLES } from "./features.js";

/** How much rarer than others a negative precondition or an equality is. */
const RARE = 1 / 4;

export class Drift {
  /** The given model, with each change that has been detected or edited in. */
  readonly accepted: Uint8Array;
  /** The chance at the start that a feature of a bare vocabulary holds. It is 0 once the feature is settled. */
  readonly unknown: Float64Array;
  private readonly gain: Float64Array;
  private readonly loss: Float64Array;

  /** `rate` is about the number of changes expected for each observation: half of them gains, and half losses. */
  constructor(
    features: Features,
    readonly rate: number,
  ) {
    const { width, actions, given, bare } = features;
    this.accepted = given.slice();
    [this.unknown, this.gain, this.loss] = [0, 0, 0].map(() => new Float64Array(width));
    const held = Math.max(given.filter(Boolean).length, 4 * actions.size);
    for (const { features: own, candidates } of actions.values()) {
      const weights = own.map((one) =>
        one % ROLES === FORBIDS || features.literal(one).atom[0] === EQUALS ? RARE : 1,
      );
      const total = weights.reduce((sum, weight) => sum + weight, 0);
      own.forEach((feature, at) => {
        this.gain[feature] = (rate * weights[at]) / (2 * actions.size * Math.max(total, 4));
        this.loss[feature] = rate / (2 * held);
        const expected = weights[at] * (feature % ROLES === REQUIRES ? 2 : 1);
        if (bare) this.unknown[feature] = expected / Math.max(candidates.count, 10);
      });
    }
  }

  /** The chance that a feature leaves its accepted value before one observation. An unknown one stays as unknown. */
  hazard(feature: number): number {
    const unknown = this.unknown[feature];
    if (unknown > 0) return (this.rate * unknown) / (1 - unknown);
    return this.accepted[feature] ? this.loss[feature] : this.gain[feature];
  }

  accept(feature: number, value: number): void {
    this.accepted[feature] = value;
    this.unknown[feature] = 0;
  }
}
