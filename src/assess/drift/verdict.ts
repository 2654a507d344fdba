/** The verdict of `learn`, with the old model as the guess for what is open, and with what has changed. */
import { diffModels } from "../../core/diff.js";
import type { Choice } from "../../evidence/strips/likely-model.js";
import { doubtOf } from "../../evidence/strips/reasons.js";
import type { Capability } from "../../formats/assessment.js";
import type { Change, DriftRecord, Suspect } from "../../formats/drift.js";
import { bestGuess, withCarried } from "../strips/drift/carry.js";
import { sortOut, withLiteral } from "../strips/drift/differences.js";
import type { DriftGuide } from "../strips/drift/guide.js";
import { type Circumstances, type Verdict, verdictOf } from "../verdict/verdict.js";
import { directionOf } from "./direction.js";
import { vocabularyChanges } from "./vocabulary.js";

export interface DriftVerdict extends Verdict {
  readonly record: DriftRecord;
}

const isOpen = ({ claims, status, successes }: Capability): boolean =>
  status === "partial" && (successes === 0 || claims.some((claim) => claim.status === "open"));

export function driftVerdict(guide: DriftGuide, circumstances: Circumstances): DriftVerdict {
  const { log, baseline, scope, optimal } = guide;
  const view = guide.view();
  const prior = guide.priorFor(view);
  prior.update();
  const guesses = new Map<string, Choice>();
  for (const [name, space] of view.spaces) {
    const old = baseline.of(space);
    if (old) guesses.set(name, bestGuess(space, old, prior));
  }
  const verdict = verdictOf(log, circumstances, ({ action }) => guesses.get(action.name));
  const { record, model } = verdict;
  const { signatures, unsayable } = vocabularyChanges(baseline.old, circumstances.vocabulary);
  const differences = diffModels(baseline.old.model, model).changes.map(withLiteral);
  const failures = log.settings.confirm > 0 ? "likely" : doubtOf(log) ? "doubtful" : "proved";
  const [changes, suspects]: [Change[], Suspect[]] = [[], []];
  const capabilities = record.capabilities.map((capability) => {
    const { name } = capability;
    const space = log.evidence.spaces.get(name);
    const [old, guess] = [space && baseline.of(space), guesses.get(name)];
    if (!space || !old || !guess) return capability;
    const found = sortOut(
      { space, old, capability, traced: guide.traced.get(name) ?? [], unsayable, failures },
      differences.filter((one) => one.capability === name),
    );
    for (const finding of found.changes) {
      const { parsed: _, ...change } = finding;
      changes.push({ ...change, direction: directionOf(finding, [baseline.old.model, model]) });
    }
    const marked = scope === "suspects" ? withCarried(capability, view.space(name), guess) : capability;
    const shortcut = optimal?.shortcuts.find(({ plan }) => plan.some(([action]) => action === name));
    if (shortcut && isOpen(marked)) {
      const evidence = [shortcut.from, shortcut.to - 1].map((step) => ({ trace: shortcut.trace, step }));
      suspects.push({ capability: name, cause: "shorter-plan", literals: [], evidence });
    }
    suspects.push(...found.suspects);
    return marked;
  });
  const unknownBefore = capabilities
    .filter(({ name, status }) => status !== "not-assessed" && baseline.old.gaps.has(name))
    .map(({ name }) => name);
  const changed =
    changes.length + signatures.length > 0 ||
    record.status === "contradicted" ||
    suspects.some(({ cause }) => cause === "mismatch");
  const unsure = suspects.length + unknownBefore.length > 0 || capabilities.some(isOpen);
  const drift = changed ? "changed" : unsure ? "unknown" : "unchanged";
  return {
    ...verdict,
    record: {
      ...record,
      command: "drift",
      drift,
      scope,
      changes,
      signatures,
      suspects,
      unknownBefore,
      optimal,
      capabilities,
    },
  };
}
