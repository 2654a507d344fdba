import { causeOf } from "../../folder/findings.js";
import type { StoredCapability } from "../../folder/read.js";
import { tally } from "../../folder/rules.js";
import { auditShortfall, IDLE, isIdle } from "../../formats/audit.js";
import { claimCount } from "../../formats/claim-count.js";
import type { Block, Text } from "../document.js";
import type { Context } from "../extension.js";
import { counted, sentence } from "../words/english.js";
import { badgeOf, CAPABILITY_BADGES, isBlank, linkTo, untried } from "./capabilities.js";

const WORST_FIRST = ["contradicted", "partial", "not-assessed", "tested", "exact"] as const;
/** A longer table would push the assumptions off the first screens, so its finished rows fold away. */
const MOST_ROWS = 12;

/** A row for each capability, with those that need attention first. */
export function overview(context: Context): Block[] {
  const sorted = WORST_FIRST.flatMap((status) => context.record.capabilities.filter((one) => one.status === status));
  const table = (capabilities: readonly StoredCapability[]): Block[] => {
    const rows = capabilities.map((one) => [[linkTo(context, one.name)], badgeOf(one), standing(context, one)]);
    return rows.length > 0 ? [{ kind: "table", head: ["Capability", "Standing", "Findings"], rows }] : [];
  };
  const best = context.record.modelClass === "adl" ? "tested" : "exact";
  const finished = sorted.filter((one) => one.status === best && !auditShortfall(one));
  if (sorted.length <= MOST_ROWS || finished.length < 2) return table(sorted);
  const summary = `${finished.length} ${CAPABILITY_BADGES[best].label.toLowerCase()} capabilities`;
  return [
    ...table(sorted.filter((one) => !finished.includes(one))),
    { kind: "details", summary, blocks: table(finished) },
  ];
}

const UNPROVED = { open: "not settled", likely: "likely", carried: "carried over", folded: "of no consequence" };

/** The claims that are not proved, by kind. The rows and the totals above them both count by this, so that they add up. */
export function unproved(capabilities: readonly StoredCapability[]): { count: number; words: string }[] {
  return Object.entries(UNPROVED)
    .map(([kind, words]) => ({ words, count: claimCount(capabilities, kind) }))
    .filter(({ count }) => count > 0);
}

function standing(context: Context, capability: StoredCapability): Text {
  const doubts = unproved([capability]).map(({ count, words }) => `; ${counted(count, "claim")} ${words}`);
  return sentence(found(context, capability) + doubts.join(""));
}

function found(context: Context, capability: StoredCapability): string {
  const { status, claims, failures } = capability;
  if (status === "not-assessed") return "left out";
  if (status === "contradicted") return causeOf(capability);
  if (isBlank(capability)) return failures > 0 ? `no success in ${counted(failures, "attempt")}` : untried(context);
  if (capability.rules) return tally(capability);
  const held = (part: string): number =>
    claims.filter((claim) => claim.holds && claim.part === part && claim.status === "proved").length;
  const parts = `${counted(held("precondition"), "condition")}, ${isIdle(capability) ? IDLE : counted(held("effect"), "effect")}`;
  return claims.every((claim) => claim.status === "proved" || claim.folded) ? parts : `proved so far: ${parts}`;
}
