/** What qualifies a capability's status. It is said wherever the status is. */
import type { Capability } from "./assessment.js";

const SHORTFALLS = { complete: undefined, "cut-short": "audit cut short", none: "not audited" };

export function auditShortfall({ audit }: Pick<Capability, "audit">): string | undefined {
  return audit && SHORTFALLS[audit.status];
}

/** The names of the capabilities whose audit was cut short, or never began. */
export function shortOfAudit(capabilities: readonly Pick<Capability, "name" | "audit">[]): string[] {
  return capabilities.filter(auditShortfall).map(({ name }) => name);
}

export const IDLE = "not seen to do anything";

/** Whether it ran, and no effect was found. It may well have one in a situation that it was not tried in. */
export function isIdle({
  successes,
  rules,
  claims,
}: Pick<Capability, "successes"> & {
  readonly rules?: unknown;
  readonly claims: readonly Pick<Capability["claims"][number], "part" | "holds">[];
}): boolean {
  return successes > 0 && !rules && !claims.some(({ part, holds }) => part === "effect" && holds);
}
