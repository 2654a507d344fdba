/** A belief as `assessment.json`. A belief is no proof: no claim is `proved`, and the status is always `partial`. */
import { produce } from "../../core/produce.js";
import { rounded } from "../../core/statistics.js";
import { ASSESSMENT_FORMAT } from "../../formats/assessment.js";
import type { BelievedClaim, TrackRecord } from "../../formats/track.js";
import { CONFIDENCE } from "./changes.js";
import type { Tracker } from "./tracker.js";

const REASONS = {
  likely: "the observations make it probable, but any of them may be wrong or out of date",
  carried: "it is as in the given model, and no observation has spoken for it",
  open: "the observations leave it in doubt",
} as const;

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
  const shown = produce(history, ({ changes, periods }) => {
    for (const change of changes) change.probability = rounded(change.probability);
    for (const period of periods) period.uncertainty = Number(period.uncertainty.toFixed(3));
  });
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
    failedPlans: tracker.failedPlans.at(-1) || undefined,
    changes: shown.changes,
    changeCount: counts.changes,
    timeline: shown.periods,
    capabilities: [...features.actions.values()].map(({ action, features: own }, at) => ({
      name: action.name,
      status: "partial",
      parameters: action.parameters,
      successes: tracker.successes[at],
      failures: tracker.failures[at],
      failedPlans: tracker.failedPlans[at] || undefined,
      claims: own.map(claim),
    })),
  };
}
