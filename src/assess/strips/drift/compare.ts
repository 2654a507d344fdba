import { diffModels } from "../../../core/diff.js";
import type { ObservationLog } from "../../../evidence/log.js";
import { describe } from "../../../evidence/strips/describe.js";
import type { Evidence } from "../../../evidence/strips/evidence.js";
import type { Choice } from "../../../evidence/strips/likely-model.js";
import type { Capability } from "../../../formats/assessment.js";
import type { Change } from "../../../formats/drift.js";
import type { Comparison, Differences, DriftQuestion } from "../../drift/comparison.js";
import { vocabularyChanges } from "../../drift/vocabulary.js";
import { Baseline } from "./baseline.js";
import { refutedThen, successesOf, wrongStep } from "./beyond-models.js";
import { bestGuess, withCarried } from "./carry.js";
import { type Finding, sortOut, withLiteral } from "./differences.js";
import { directionOf } from "./direction.js";
import { DriftGuide } from "./guide.js";

export function guideFor(log: ObservationLog<Evidence>, { old, scope, optimal }: DriftQuestion): DriftGuide {
  return new DriftGuide(log, new Baseline(old), scope, optimal);
}

export function conclusionOf(guide: DriftGuide): Comparison["conclude"] {
  const { log, baseline, scope } = guide;
  return (today) => {
    const view = guide.view();
    const prior = guide.priorFor(view);
    prior.update();
    const guesses = new Map<string, Choice>();
    for (const [name, space] of view.spaces) {
      const old = baseline.of(space);
      if (old) guesses.set(name, bestGuess(space, old, prior));
    }
    return {
      describe(action, situation) {
        const guess = guesses.get(action);
        return guess && describe(log.evidence.space(action), guess, situation, log.settings);
      },
      differences(capabilities, model, rechecked) {
        const { unsayable } = vocabularyChanges(baseline.old, today);
        const all = diffModels(baseline.model, model).changes.map(withLiteral);
        const doubtful = log.doubt !== undefined || baseline.old.unreliable;
        const failures = log.settings.confirm > 0 ? "likely" : doubtful ? "doubtful" : "proved";
        const differing = new Set(rechecked?.mismatches.flatMap(({ steps }) => steps.map(([name]) => name)));
        const then = rechecked && differing.size > 0 && successesOf(log.evidence, rechecked.journal);
        const directed = (finding: Finding): Change => {
          const { parsed: _, ...change } = finding;
          return { ...change, direction: directionOf(finding, [baseline.model, model]) };
        };
        return capabilities.map((capability) => {
          const { name } = capability;
          const space = log.evidence.spaces.get(name);
          if (!space) return contradicted(guide, capability);
          const [old, guess] = [baseline.of(space), guesses.get(name)];
          if (!old || !guess) {
            const changes = then && differing.has(name) ? refutedThen(capability, then.space(name)) : [];
            return changes.length > 0 ? { capability, changes: changes.map(directed), suspects: [] } : undefined;
          }
          const { changes, suspects } = sortOut(
            { space, old, capability, traced: guide.traced.get(name) ?? [], unsayable, failures },
            all.filter((one) => one.capability === name),
          );
          // If an old precondition came of failures by chance, so may all that followed from it.
          const shaky =
            baseline.old.likely?.has(name) && [...old.precondition].some((literal) => !space.mayRequire(literal));
          return {
            capability: scope === "suspects" ? withCarried(capability, view.space(name), guess) : capability,
            changes: changes.map((finding) => directed(shaky ? { ...finding, status: "likely" } : finding)),
            suspects,
          };
        });
      },
    };
  };
}

/** That no model fits today is a change only if some step goes against what was known. */
function contradicted({ log, baseline }: DriftGuide, capability: Capability): Differences | undefined {
  const evidence = log.lastGuesses.get(capability.name);
  const space = evidence?.space(capability.name);
  const old = space && baseline.of(space);
  const found =
    evidence &&
    old &&
    wrongStep(
      evidence,
      space,
      old,
      log.observations.filter((one) => log.counts(one)),
    );
  return found && { capability, changes: [], suspects: [], mismatches: [found] };
}
