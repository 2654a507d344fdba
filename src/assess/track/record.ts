/** A belief as `assessment.json`. A belief is no proof: no claim is `proved`, and the status is always `partial`. */
import { ASSESSMENT_FORMAT, type AssessmentRecord, type Capability, type Claim } from "../../formats/assessment.js";
import { type Change, CONFIDENCE } from "./changes.js";
import type { Period } from "./history.js";
import type { Settings, Tracker } from "./tracker.js";

export interface BelievedClaim extends Claim {
  /** That the capability has this precondition or effect now. */
  readonly probability: number;
}

export interface PlanProbability {
  readonly name: string;
  /** That every step can be carried out. The problem's goal plays no part. */
  readonly probability: number;
}

export interface TrackRecord extends AssessmentRecord {
  readonly command: "track";
  readonly settings: Settings;
  readonly observations: number;
  /** Put to a person. Those put to an agent are `cost.queries`. */
  readonly questions: number;
  /** The latest changes, and how many there were in all. */
  readonly changes: readonly Change[];
  readonly changeCount: number;
  readonly timeline: readonly Period[];
  readonly plans: readonly PlanProbability[];
  readonly capabilities: readonly (Omit<Capability, "claims"> & { readonly claims: readonly BelievedClaim[] })[];
}

const REASONS = {
  likely: "the observations make it probable, but any of them may be wrong or out of date",
  carried: "it is as in the given model, and no observation has spoken for it",
  open: "the observations leave it in doubt",
} as const;

/** Six decimals, without making a certainty of what is only close to one. */
export function rounded(probability: number): number {
  return Math.min(0.999999, Math.max(0.000001, Number(probability.toFixed(6))));
}

/** `best` is the most probable model. */
export function recordOf(
  tracker: Tracker,
  best: Uint8Array,
  run: Pick<TrackRecord, "ending" | "agent" | "plans">,
): TrackRecord {
  const { features, filter, drift, watch, counts, history, settings } = tracker;
  const claim = (feature: number): BelievedClaim => {
    const { part, literal } = features.name(feature);
    const probability = filter.probability(feature);
    const holds = best[feature] === 1;
    const doubtful = (holds ? probability : 1 - probability) < CONFIDENCE || drift.unknown[feature] > 0;
    const status = doubtful ? "open" : watch.confirmed[feature] > 0 ? "likely" : "carried";
    return { part, literal, holds, probability: rounded(probability), status, reason: REASONS[status], evidence: [] };
  };
  const { queries, steps, refusals } = counts;
  return {
    format: ASSESSMENT_FORMAT,
    command: "track",
    domain: features.start.name,
    status: "partial",
    ...run,
    assumptions: ["deterministic", "conjunctive-preconditions", "unconditional-effects"],
    cost: { queries, steps, auditQueries: 0, auditSteps: 0, refusals },
    settings,
    observations: counts.observations,
    questions: counts.questions,
    changes: history.changes.map((change) => ({ ...change, probability: rounded(change.probability) })),
    changeCount: counts.changes,
    timeline: history.periods.map((period) => ({ ...period, uncertainty: Number(period.uncertainty.toFixed(3)) })),
    capabilities: [...features.actions.values()].map(({ action, features: own }, at) => ({
      name: action.name,
      status: "partial",
      parameters: action.parameters,
      successes: tracker.successes[at],
      failures: tracker.failures[at],
      claims: own.map(claim),
    })),
  };
}
