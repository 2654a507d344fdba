/** Watches each feature's probability, raises an alert when it has left its accepted value, and dates the change. */
import type { Change, Explanation } from "../../formats/track.js";
import type { Drift } from "./drift.js";
import type { Features } from "./features.js";
import { type Filter, overLanes } from "./filters/filter.js";

/** The probability at which a change is accepted. */
export const CONFIDENCE = 0.95;
/** A doubt that one event multiplies or divides by this much has met evidence, and not only drift or chance. */
const EVIDENCE = 4;

/** A change with rival explanations, each at least this probable, is announced after this many observations. */
const [RIVAL, RIVALRY] = [0.02, 8];

/** An action of a bare vocabulary is still being learned until nothing about it has moved for this long. */
const LEARNING = 60;

export class Watch {
  /** For each feature: the probability that it is not as accepted, as of the last look. */
  readonly doubts: Float64Array;
  /** When evidence last spoke for the accepted value, and when it first spoke against it since; or 0. */
  readonly confirmed: Float64Array;
  readonly suspected: Float64Array;
  /** Whether it has been announced among rivals. */
  readonly announced: Uint8Array;
  /** At an action's first feature: the observation from which a correction to it counts as a change. */
  readonly learnedBy: Float64Array;

  constructor(
    private readonly features: Features,
    private readonly drift: Drift,
  ) {
    this.doubts = drift.unknown.slice();
    this.learnedBy = new Float64Array(features.width);
    this.announced = new Uint8Array(features.width);
    [this.confirmed, this.suspected] = [new Float64Array(features.width), new Float64Array(features.width)];
  }

  /** Accepts the changes that have become probable. Settling an unknown feature is learning, and no change. */
  look(filter: Filter, now: number, edited?: number): Change[] {
    const { drift, doubts, confirmed, suspected } = this;
    const [changes, suspects]: [Change[], number[]] = [[], []];
    for (const feature of this.features.all) {
      const probability = filter.probability(feature);
      const doubt = drift.accepted[feature] ? 1 - probability : probability;
      const expected = doubts[feature] + drift.hazard(feature);
      const unknown = drift.unknown[feature];
      doubts[feature] = doubt;
      if (doubt >= CONFIDENCE) {
        if (unknown || (feature !== edited && this.isLearning(feature, now)))
          this.learnedBy[this.features.ownerOf(feature).first] = now + LEARNING;
        else changes.push(this.dated(feature, now, feature === edited));
        drift.accept(feature, 1 - drift.accepted[feature]);
        [doubts[feature], confirmed[feature], suspected[feature]] = [1 - doubt, now, 0];
      } else if (doubt > EVIDENCE * expected) suspected[feature] ||= now;
      else if (feature === edited || (doubt * EVIDENCE < expected && doubt < 1 - CONFIDENCE)) {
        [confirmed[feature], suspected[feature]] = [now, 0];
        if (doubt * EVIDENCE ** 2 < unknown) drift.accept(feature, 0);
      }
      if (!suspected[feature]) this.announced[feature] = 0;
      else if (doubt > RIVAL && !unknown && !this.announced[feature] && !this.isLearning(feature, now))
        suspects.push(feature);
    }
    return [...changes, ...this.rivalry(suspects, filter, now)];
  }

  /** It may be all but certain that one of the suspects has changed, though not which. None is accepted then. */
  private rivalry(suspects: number[], filter: Filter, now: number): Change[] {
    const { doubts, drift, suspected } = this;
    const [first, ...rest] = suspects.sort((a, b) => doubts[b] - doubts[a]);
    if (rest.length === 0 || now < suspected[first] + RIVALRY) return [];
    const chance = filter.sample(0.5);
    const unchanged = overLanes((lane) =>
      suspects.reduce((all, one) => all * (1 - Math.abs(chance(one, lane) - drift.accepted[one])), 1),
    );
    if (unchanged > RIVAL) return [];
    for (const feature of suspects) this.announced[feature] = 1;
    return [{ ...this.dated(first, now, false), rivals: rest.map((feature) => this.explanation(feature)) }];
  }

  private isLearning(feature: number, now: number): boolean {
    return now < this.learnedBy[this.features.ownerOf(feature).first];
  }

  private explanation(feature: number): Explanation {
    const change = this.drift.accepted[feature] ? "removed" : "added";
    return { ...this.features.name(feature), change, probability: this.doubts[feature] };
  }

  private dated(feature: number, now: number, edited: boolean): Change {
    const since = this.suspected[feature] || now;
    const after = Math.min(this.confirmed[feature], since - 1);
    return { ...this.explanation(feature), edited, after, since, detected: now };
  }

  /** How many features the belief expects to be wrong about, if it rounds each probability. */
  uncertainty(): number {
    let sum = 0;
    for (const doubt of this.doubts) sum += Math.min(doubt, 1 - doubt);
    return sum;
  }
}
