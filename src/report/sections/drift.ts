/** What `drift` adds: its own verdict, and the old model beside today's. */
import { extraFields, type Folder } from "../../folder/read.js";
import { driftFields, type StoredDrift } from "../../formats/drift.js";
import type { Verdict } from "../document.js";
import type { Contribution } from "../extension.js";
import { counted } from "../words/english.js";
import { changesSection } from "./drift/changes.js";
import { mismatchesSection } from "./drift/mismatches.js";
import { suspectsSection } from "./drift/suspects.js";

const CHANGED = { tone: "contradicted", label: "Changed" } as const;

export default function driftReport(folder: Folder): Contribution {
  const drift = extraFields(folder, driftFields);
  return {
    verdict: verdictOf(drift, folder),
    listsEveryCapability: !folder.record.assumptions.includes("parameters-found"),
    sections: (context) => [
      changesSection(context, drift),
      mismatchesSection(context, drift),
      suspectsSection(context, drift),
    ],
  };
}

function verdictOf(fields: StoredDrift, { record }: Folder): Verdict {
  const { drift, changes, ruleChanges = [], mismatches = [], signatures, scope, replay } = fields;
  if (replay) {
    const asked = `${replay.asked} of the old folder’s ${counted(replay.queries, "query", "queries")}`;
    const text = `The agent was asked ${asked} again, and gave another answer to ${mismatches.length || "none"}.`;
    const changed = drift === "changed";
    return { badge: changed ? CHANGED : { tone: "carried", label: "Same answers" }, text };
  }
  if (drift === "unknown") {
    const wider = record.modelClass === "adl" ? "" : "--class adl or ";
    const text =
      record.status === "contradicted"
        ? `The agent’s answers break this report’s assumptions, but that may have been so before. To compare it, run drift again with ${wider}--scope replay.`
        : "No change since the old model is proved, but not every change is ruled out.";
    return { badge: { tone: "open", label: "Could not tell" }, text };
  }
  if (drift === "unchanged" && scope === "suspects") {
    const text =
      "The agent still does all that the old model says. Whether it has dropped a condition was not checked.";
    return { badge: { tone: "carried", label: "No change found" }, text };
  }
  if (drift === "unchanged" && record.modelClass === "adl") {
    const text = "The old model predicted every test. That is no proof that nothing has changed.";
    return { badge: { tone: "likely", label: "No change found" }, text };
  }
  if (drift === "unchanged") {
    const likely = record.assumptions.includes("fails-at-random");
    const some = record.capabilities.some(({ status }) => status === "not-assessed");
    const text = `The agent ${likely ? "most likely " : ""}behaves as the old model says${some ? ", in the capabilities that were assessed" : ""}.`;
    return { badge: { tone: likely ? "likely" : "proved", label: "Unchanged" }, text };
  }
  const count = changes.length + ruleChanges.length + signatures.length;
  const again = mismatches.filter(({ oldQuery }) => oldQuery !== undefined).length;
  const answers =
    again > 0 ? `The agent gave another answer to ${counted(again, "old query", "old queries")}` : undefined;
  const found = count > 0 ? `The agent differs from the old model in ${counted(count, "way")}` : answers;
  const text =
    record.status === "contradicted"
      ? `${found ? `${found}, and its` : "The agent’s"} answers break this report’s assumptions.`
      : `${found ?? "The agent went against the old model, but its answers do not yet show what changed"}.`;
  return { badge: CHANGED, text };
}
