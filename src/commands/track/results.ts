/** The record and the two models. */

import { PARTS } from "../../assess/track/features.js";
import { recordOf } from "../../assess/track/record.js";
import type { Tracker } from "../../assess/track/tracker.js";
import type { Literal } from "../../core/atom.js";
import { rounded } from "../../core/statistics.js";
import { machineLine, safeModelText } from "../../folder/annotate.js";
import type { TrackRecord } from "../../formats/track.js";
import { writeModel } from "../../pddl/index.js";
import type { Models } from "../run.js";
import type { Subject } from "./inputs.js";

const BELIEVED = "Learned by Assay. Status partial: the most probable model, with each literal's probability.";
const NOTHING_SAFE = "Tracking proves nothing about a model that may change at any time, so no action is listed.";

/** The content of `assessment.json`, with the two models as PDDL. */
export interface Tracking extends TrackRecord, Models {}

export function results(
  tracker: Tracker,
  subject: Subject,
  run: Pick<TrackRecord, "ending" | "agent">,
): { record: TrackRecord; models: Models } {
  const { features, filter } = tracker;
  const best = filter.mostProbable();
  const plans = subject.plans.map(({ name, plan }) => ({ name, probability: rounded(tracker.validity(plan)) }));
  const record = recordOf(tracker, best, { ...run, plans });
  const likeliest = features.modelOf(best);
  const literals = new Map<Literal, string>();
  for (const action of likeliest.actions) {
    for (const part of PARTS) {
      for (const literal of action[part]) {
        const probability = filter.probability(features.find(action, part, literal) as number);
        literals.set(literal, Math.min(0.999, probability).toFixed(3));
      }
    }
  }
  const model = writeModel(likeliest, { header: [machineLine(record.status, record), BELIEVED], literals });
  const safeModel = safeModelText({ ...likeliest, actions: [] }, { ...record, capabilities: [] }, [NOTHING_SAFE]);
  return { record, models: { model, safeModel } };
}
