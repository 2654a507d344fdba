/** The verdict of `learn`, with the old model as the guess for what is open, and with what has changed. */
import type { ObservationLog } from "../../evidence/log.js";
import type { Capability } from "../../formats/assessment.js";
import type { Change, DriftRecord, Suspect } from "../../formats/drift.js";
import { type Circumstances, type Verdict, verdictOf } from "../verdict/verdict.js";
import type { Comparison, DriftQuestion, Rechecked } from "./comparison.js";
import type { Replay } from "./replay.js";
import { signatureChanges } from "./vocabulary.js";

export interface DriftVerdict extends Verdict {
  readonly record: DriftRecord;
}

const isOpen = ({ claims, status, successes, rules }: Capability): boolean =>
  status === "partial" && (successes === 0 || rules !== undefined || claims.some((claim) => claim.status === "open"));

export function driftVerdict(
  log: ObservationLog,
  { old, scope, optimal }: DriftQuestion,
  comparison: Comparison,
  circumstances: Circumstances,
  recheck?: Rechecked,
): DriftVerdict {
  const { describe, differences } = comparison.conclude(circumstances.vocabulary);
  const verdict = verdictOf(log, circumstances, describe);
  const { record, model } = verdict;
  const signatures = signatureChanges(old.vocabulary, circumstances.vocabulary);
  const [changes, suspects]: [Change[], Suspect[]] = [[], []];
  const rechecked = log.doubt === undefined ? recheck : undefined;
  // No old model speaks for an agent that was already known to break its assumptions in the way that it does today.
  const misfit = old.contradicted || (old.unreliable && log.settings.confirm === 0);
  const all = differences(record.capabilities, model, rechecked).map((found) =>
    misfit && found?.capability.status === "contradicted" ? undefined : found,
  );
  const ruleChanges = all.flatMap((found) => found?.ruleChanges ?? []);
  const mismatches = [...(rechecked?.mismatches ?? []), ...all.flatMap((found) => found?.mismatches ?? [])];
  const capabilities = all.map((found, at) => {
    if (!found) return record.capabilities[at];
    const { name } = found.capability;
    changes.push(...found.changes);
    const shortcut = optimal?.shortcuts.find(({ plan }) => plan.some(([action]) => action === name));
    if (shortcut && isOpen(found.capability)) {
      const evidence = [shortcut.from, shortcut.to - 1].map((step) => ({ trace: shortcut.trace, step }));
      suspects.push({ capability: name, cause: "shorter-plan", literals: [], evidence });
    }
    suspects.push(...found.suspects);
    return found.capability;
  });
  const unknownBefore = capabilities
    .filter(({ name, status }) => status !== "not-assessed" && old.gaps.has(name))
    .map(({ name }) => name);
  const changed =
    changes.length + signatures.length + mismatches.length > 0 ||
    (!misfit && [...log.contradicted.keys()].some((name) => !old.gaps.has(name))) ||
    suspects.some(({ cause }) => cause === "mismatch");
  const unsure = suspects.length + unknownBefore.length + log.contradicted.size > 0 || capabilities.some(isOpen);
  const drift = changed ? "changed" : unsure ? "unknown" : "unchanged";
  return {
    ...verdict,
    record: {
      ...record,
      command: "drift",
      drift,
      scope,
      changes,
      ...(mismatches.length > 0 && { mismatches }),
      ...(record.modelClass === "adl" && { ruleChanges, mismatches, learningSteps: old.learningSteps }),
      signatures,
      suspects,
      unknownBefore,
      optimal,
      capabilities,
    },
  };
}

/** In a replay the answers alone decide. The models only say what has changed, if something has. */
export function replayVerdict(verdict: DriftVerdict, { replay, mismatches }: Replay["record"]): DriftVerdict {
  const { record } = verdict;
  const same = { drift: "unchanged", changes: [], ruleChanges: record.ruleChanges && [], suspects: [] } as const;
  const found = mismatches.length > 0 ? ({ drift: "changed" } as const) : same;
  return { ...verdict, record: { ...record, ...found, unknownBefore: [], mismatches, replay } };
}
