import { stepsAttempted } from "../../agents/exchange.js";
import type { ObservationLog } from "../../evidence/log.js";
import type { Capability } from "../../formats/assessment.js";

/** Gives a function that adds how far the audit got, to each capability that has a model to audit. */
export function withAudit(
  log: ObservationLog,
  unaudited: ReadonlySet<string> | undefined,
): (capability: Capability) => Capability {
  const counts = new Map<string, number>();
  for (const exchange of log.exchanges.values()) {
    if (exchange.purpose !== "audit") continue;
    for (const [name] of exchange.query.plan.slice(0, stepsAttempted(exchange)))
      counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return (capability) => {
    const { claims, ...head } = capability;
    if (!unaudited || !log.evidence.covers(head.name) || head.successes === 0) return capability;
    const steps = counts.get(head.name) ?? 0;
    const status = steps === 0 ? "none" : unaudited.has(head.name) ? "cut-short" : "complete";
    return { ...head, audit: { status, steps }, claims };
  };
}
