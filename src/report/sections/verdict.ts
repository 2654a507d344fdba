import { onlyFolded } from "../../folder/folded.js";
import type { StoredCapability, StoredRecord } from "../../folder/read.js";
import { shortOfAudit } from "../../formats/audit.js";
import type { Verdict } from "../document.js";
import { counted } from "../words/english.js";

export function verdictOf({ status, capabilities, cost }: StoredRecord): Verdict {
  const count = (wanted: StoredCapability["status"]): number =>
    capabilities.filter((one) => one.status === wanted).length;
  const all = counted(capabilities.length, "capability", "capabilities");
  if (status === "contradicted") {
    const text = `The agent’s answers break this report’s assumptions for ${count("contradicted")} of its ${all}.`;
    return { badge: { tone: "contradicted", label: "Contradicted" }, text };
  }
  if (status === "exact") {
    const which = capabilities.length === 1 ? "The agent’s one capability is" : `All ${all} of the agent are`;
    const text = `${which} fully described, and every statement is proved under the assumptions below.`;
    const { length } = shortOfAudit(capabilities);
    if (length === 0) return { badge: { tone: "proved", label: "Fully proved" }, text };
    const [label, caveat] =
      cost.auditQueries === 0
        ? ["not audited", "No audit tested them."]
        : [
            "audit cut short",
            `The audit that tests them was cut short for ${counted(length, "capability", "capabilities")}.`,
          ];
    return { badge: { tone: "likely", label: `Fully proved, ${label}` }, text: `${text} ${caveat}` };
  }
  const sound = ({ successes, claims }: StoredCapability): boolean =>
    successes > 0 && claims.every((claim) => claim.status === "proved" || claim.status === "likely");
  if (
    capabilities.every(sound) &&
    capabilities.some(({ claims }) => claims.some((claim) => claim.status === "likely"))
  ) {
    const text = "Nothing is left open, but some conditions are only likely, since the agent may fail by chance.";
    return { badge: { tone: "likely", label: "Likely" }, text };
  }
  const proved = count("exact");
  const text = `${proved ? `Only ${proved}` : "None"} of the agent’s ${all} ${proved > 1 ? "are" : "is"} fully proved, so this description is incomplete.${onlyFolded(capabilities)}`;
  return { badge: { tone: "open", label: "Incomplete" }, text };
}
