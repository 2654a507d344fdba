import type { StoredCapability } from "../../folder/read.js";
import { tally } from "../../folder/rules.js";
import { auditShortfall, IDLE, isIdle } from "../../formats/audit.js";
import type { Block, Text } from "../document.js";
import { causeOf } from "../evidence/contradiction.js";
import type { Context } from "../extension.js";
import { counted, sentence } from "../words/english.js";
import { badgeOf, CAPABILITY_BADGES, isBlank, linkTo } from "./capabilities.js";

const WORST_FIRST = ["contradicted", "partial", "not-assessed", "tested", "exact"] as const;
/** A longer table would push the assumptions off the first screens, so its finished rows fold away. */
const MOST_ROWS = 12;

/** A row for each capability, with those that need attention first. */
export function overview(context: Context): Block[] {
  const sorted = WORST_FIRST.flatMap((status) => context.record.capabilities.filter((one) => one.status === status));
  const table = (capabilities: readonly StoredCapability[]): Block[] => {
    const rows = capabilities.map((one) => [[linkTo(context, one.name)], badgeOf(one), standing(one)]);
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

function standing(capability: StoredCapability): Text {
  const { status, claims, failures } = capability;
  if (status === "not-assessed") return "Left out.";
  if (status === "contradicted") return sentence(causeOf(capability));
  if (isBlank(capability)) return failures > 0 ? `No success in ${counted(failures, "attempt")}.` : "Not tried.";
  if (capability.rules) return `${tally(capability)}.`;
  const held = (part: string): number =>
    claims.filter((claim) => claim.holds && claim.part === part && claim.status === "proved").length;
  const unproved = (["open", "likely", "carried"] as const).flatMap((which) => {
    const count = claims.filter((claim) => claim.status === which && !claim.folded).length;
    return count > 0 ? `; ${counted(count, "claim")} ${which.replace("carried", "carried over")}` : [];
  });
  const found = `${counted(held("precondition"), "condition")}, ${isIdle(capability) ? IDLE : counted(held("effect"), "effect")}`;
  return unproved.length > 0 ? `Proved so far: ${found}${unproved.join("")}.` : `${found}.`;
}
