/** What `drift` adds: its own verdict, and the old model beside today's. */
import { extraFields, type Folder } from "../../folder/read.js";
import { driftFields, type StoredDrift } from "../../formats/drift.js";
import type { Verdict } from "../document.js";
import type { Contribution } from "../extension.js";
import { counted } from "../words/english.js";
import { changesSection } from "./drift/changes.js";
import { suspectsSection } from "./drift/suspects.js";

export default function driftReport(folder: Folder): Contribution {
  const drift = extraFields(folder, driftFields);
  return {
    verdict: verdictOf(drift, folder),
    listsEveryCapability: !folder.record.assumptions.includes("parameters-found"),
    sections: (context) => [changesSection(context, drift), suspectsSection(context, drift)],
  };
}

function verdictOf({ drift, changes, signatures, scope }: StoredDrift, { record }: Folder): Verdict {
  if (drift === "unknown") {
    const text = "No change since the old model is proved, but not every change is ruled out.";
    return { badge: { tone: "open", label: "Could not tell" }, text };
  }
  if (drift === "unchanged" && scope === "suspects") {
    const text =
      "The agent still does all that the old model says. Whether it has dropped a condition was not checked.";
    return { badge: { tone: "carried", label: "No change found" }, text };
  }
  if (drift === "unchanged") {
    const likely = record.assumptions.includes("fails-at-random");
    const some = record.capabilities.some(({ status }) => status === "not-assessed");
    const text = `The agent ${likely ? "most likely " : ""}behaves as the old model says${some ? ", in the capabilities that were assessed" : ""}.`;
    return { badge: { tone: likely ? "likely" : "proved", label: "Unchanged" }, text };
  }
  const count = changes.length + signatures.length;
  const found = count > 0 ? `The agent differs from the old model in ${counted(count, "way")}` : undefined;
  const text =
    record.status === "contradicted"
      ? `${found ? `${found}, and its` : "The agent’s"} answers break this report’s assumptions.`
      : `${found ?? "The agent went against the old model, but its answers do not yet show what changed"}.`;
  return { badge: { tone: "contradicted", label: "Changed" }, text };
}
