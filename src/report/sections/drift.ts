/** What `drift` adds: its own verdict, and the old model beside today's. */

import { merged } from "../../folder/changes.js";
import { driftLater, driftRemedies, type NextStep, stepOf } from "../../folder/next-steps.js";
import { extraFields, type Folder } from "../../folder/read.js";
import { driftFields, type StoredDrift } from "../../formats/drift.js";
import type { Verdict } from "../document.js";
import type { Contribution } from "../extension.js";
import { counted } from "../words/english.js";
import { changeLines, changesSection } from "./drift/changes.js";
import { mismatchesSection } from "./drift/mismatches.js";
import { suspectsSection } from "./drift/suspects.js";
import { auditedOf, basisOf, foremost, originOf, SIMPLE } from "./verdict.js";

const CHANGED = { tone: "contradicted", label: "Changed" } as const;

export default function driftReport(folder: Folder): Contribution {
  const drift = extraFields(folder, driftFields);
  const { record } = folder;
  return {
    verdict: (context) => ({
      ...outcomeOf(drift, folder),
      findings: foremost(changeLines(context, drift), "changes"),
      grounds: `${certaintyOf(drift, folder)} ${comparedOf(folder)} ${basisOf(record)}`,
      next: nextStep(drift, folder),
    }),
    listsEveryCapability: !record.assumptions.includes("parameters-found"),
    summaryLast: "The agent today",
    sections: (context) => [
      changesSection(context, drift),
      mismatchesSection(context, drift),
      suspectsSection(context, drift),
    ],
  };
}

function comparedOf({ record: { inputs } }: Folder): string {
  const { date, oldModel, before } = inputs;
  const name = oldModel ? `“${oldModel.name}”` : `the one in ${before}`;
  return `The old model is ${name}${oldModel?.date ? `, learned on ${oldModel.date}` : ""}.${date ? ` The agent was compared with it on ${date}.` : ""}`;
}

function certaintyOf({ drift, scope, changes }: StoredDrift, { record }: Folder): string {
  if (scope === "replay") return "Only the old queries were asked, so a change that they do not touch goes unseen.";
  if (drift === "unknown") return "Not sure: the agent may have changed, or may not.";
  if (record.modelClass === "adl")
    return drift === "changed"
      ? "That the old rules are wrong was seen. The new ones are not proved."
      : "Tested, but not proved.";
  if (record.status === "contradicted")
    return "That the old model is wrong was seen. Do not rely on today’s description.";
  if (
    changes.some(({ status }) => status === "likely") ||
    (drift === "unchanged" && record.assumptions.includes("fails-at-random"))
  )
    return "Likely, but not all proved, since the agent may fail by chance.";
  const more = drift === "changed" && record.status !== "exact" ? " There may be more changes." : "";
  return `Proved, assuming ${SIMPLE}. ${auditedOf(record)}${more}`;
}

function nextStep(drift: StoredDrift, folder: Folder): NextStep {
  const origin = originOf(folder);
  const remedies = driftRemedies(folder.record, drift, origin);
  const check = drift.drift === "changed" ? "Check that each change was intended. " : "";
  if (drift.drift === "unknown" && folder.record.status === "contradicted" && drift.scope !== "replay")
    remedies.push({
      text: "Or else, in a new folder, --scope replay asks the old queries again and compares the answers.",
    });
  const partly = drift.scope !== "all";
  if (partly && remedies.length === 0)
    remedies.push({
      text: "To check every condition and effect anew, widen the comparison.",
      flags: { "--scope": "all" },
      afresh: drift.scope === "replay",
    });
  const { text, command } =
    remedies.length > 0
      ? stepOf(remedies, origin)
      : driftLater("After the next update, compare the agent with this folder:", origin);
  return { text: check + text, command };
}

function outcomeOf(fields: StoredDrift, { record }: Folder): Pick<Verdict, "badge" | "text"> {
  const { drift, ruleChanges = [], mismatches = [], signatures, scope, replay } = fields;
  const changes = merged(fields.changes);
  if (replay) {
    const asked = `${replay.asked} of the old folder’s ${counted(replay.queries, "query", "queries")}`;
    const text = `The agent was asked ${asked} again, and gave another answer to ${mismatches.length || "none"}.`;
    const changed = drift === "changed";
    return { badge: changed ? CHANGED : { tone: "carried", label: "Same answers" }, text };
  }
  if (drift === "unknown") {
    const text =
      record.status === "contradicted"
        ? "Whether the agent has changed cannot be told. Its answers break this report’s assumptions, but that may have been so before."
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
