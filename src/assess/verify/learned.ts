/** The models in which properties are checked, from what a run has learned so far. */
import { domainOf } from "../../core/model.js";
import type { ObservationLog } from "../../evidence/log.js";
import type { Start } from "../../formats/assessment.js";
import type { Focus } from "../strategy/focus.js";
import type { Verdict } from "../verdict/verdict.js";
import type { Knowledge } from "./knowledge.js";

export function knowledgeOf(verdict: Verdict, log: ObservationLog, focus: Focus | undefined, start: Start): Knowledge {
  const { record, model, safeModel, domain } = verdict;
  if (domain || !focus) return { domain: domain ?? domainOf(model), status: record.status };
  if (record.status === "exact") return { domain: domainOf(model), status: "exact" };
  const likely = log.contradicted.size > 0 ? model : focus.likely(start !== "any");
  // Bounds that leave an action out would hide all that it can do.
  const bounds = log.vocabulary.actions.length === record.capabilities.length ? focus.bounds() : undefined;
  const safe = log.contradicted.size > 0 || log.doubt ? undefined : domainOf(safeModel);
  return { domain: domainOf(likely), status: record.status, safe, bounds };
}
