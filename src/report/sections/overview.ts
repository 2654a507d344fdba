import type { StoredCapability } from "../../folder/read.js";
import type { Block, Text } from "../document.js";
import { causeOf } from "../evidence/contradiction.js";
import type { Context } from "../extension.js";
import { counted, sentence } from "../words/english.js";
import { CAPABILITY_BADGES, isBlank, linkTo } from "./capabilities.js";

const WORST_FIRST = ["contradicted", "partial", "not-assessed", "exact"] as const;
/** A longer table would push the assumptions off the first screens, so its fully proved rows fold away. */
const MOST_ROWS = 12;

/** A row for each capability, with those that need attention first. */
export function overview(context: Context): Block[] {
  const sorted = WORST_FIRST.flatMap((status) => context.record.capabilities.filter((one) => one.status === status));
  const table = (capabilities: readonly StoredCapability[]): Block[] => {
    const rows = capabilities.map((one) => [[linkTo(context, one.name)], CAPABILITY_BADGES[one.status], standing(one)]);
    return rows.length > 0 ? [{ kind: "table", head: ["Capability", "Standing", "Findings"], rows }] : [];
  };
  const exact = sorted.filter(({ status }) => status === "exact");
  if (sorted.length <= MOST_ROWS || exact.length < 2) return table(sorted);
  const summary = `${exact.length} fully proved capabilities`;
  return [...table(sorted.slice(0, -exact.length)), { kind: "details", summary, blocks: table(exact) }];
}

function standing(capability: StoredCapability): Text {
  const { status, claims, failures } = capability;
  if (status === "not-assessed") return "Left out.";
  if (status === "contradicted") return sentence(causeOf(capability));
  if (isBlank(capability)) return failures > 0 ? `No success in ${counted(failures, "attempt")}.` : "Not tried.";
  const held = (part: string): number =>
    claims.filter((claim) => claim.holds && claim.part === part && claim.status === "proved").length;
  const unproved = (["open", "likely", "carried"] as const).flatMap((which) => {
    const count = claims.filter((claim) => claim.status === which).length;
    return count > 0 ? `; ${counted(count, "claim")} ${which.replace("carried", "carried over")}` : [];
  });
  const found = `${counted(held("precondition"), "condition")}, ${counted(held("effect"), "effect")}`;
  return unproved.length > 0 ? `Proved so far: ${found}${unproved.join("")}.` : `${found}.`;
}
