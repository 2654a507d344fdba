import type { Capability, Claim } from "./assessment.js";

interface Counted {
  readonly claims: readonly Pick<Claim, "status" | "folded">[];
  readonly unlisted?: Pick<NonNullable<Capability["unlisted"]>, "proved" | "open">;
}

/** How many claims, listed or not, have this status. A folded claim counts as `folded` alone. */
export function claimCount(capabilities: readonly Counted[], kind: string): number {
  let count = 0;
  for (const { claims, unlisted } of capabilities) {
    count += claims.filter(({ status, folded }) => (folded ? "folded" : status) === kind).length;
    if (unlisted && (kind === "proved" || kind === "open")) count += unlisted[kind];
  }
  return count;
}
