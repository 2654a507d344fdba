import type { Observation, Reply, TrackEvent } from "../../formats/belief.js";

export function isReply(event: TrackEvent): event is Reply {
  return event.type === "told" || event.type === "executed" || event.type === "refused";
}

/** What an agent's answer shows: the steps that ran, and the one that did not. */
export function observationsIn({ state, plan, executed, next }: Reply & { type: "executed" }): Observation[] {
  const shown: Observation[] = [];
  if (executed === 1) shown.push({ type: "transition", state, action: plan[0], next });
  if (executed > 1) shown.push({ type: "plan", state, plan: plan.slice(0, executed), valid: true, next });
  if (executed < plan.length) shown.push({ type: "plan", state: next, plan: [plan[executed]], valid: false });
  return shown;
}
