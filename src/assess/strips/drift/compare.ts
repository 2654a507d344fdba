import { diffModels } from "../../../core/diff.js";
import type { ObservationLog } from "../../../evidence/log.js";
import { describe } from "../../../evidence/strips/describe.js";
import type { Evidence } from "../../../evidence/strips/evidence.js";
import type { Choice } from "../../../evidence/strips/likely-model.js";
import type { Comparison, DriftQuestion } from "../../drift/comparison.js";
import { vocabularyChanges } from "../../drift/vocabulary.js";
import { Baseline } from "./baseline.js";
import { bestGuess, withCarried } from "./carry.js";
import { sortOut, withLiteral } from "./differences.js";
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
      differences(capabilities, model) {
        const { unsayable } = vocabularyChanges(baseline.old, today);
        const all = diffModels(baseline.model, model).changes.map(withLiteral);
        const failures = log.settings.confirm > 0 ? "likely" : log.doubt ? "doubtful" : "proved";
        return capabilities.map((capability) => {
          const { name } = capability;
          const space = log.evidence.spaces.get(name);
          const [old, guess] = [space && baseline.of(space), guesses.get(name)];
          if (!space || !old || !guess) return undefined;
          const { changes, suspects } = sortOut(
            { space, old, capability, traced: guide.traced.get(name) ?? [], unsayable, failures },
            all.filter((one) => one.capability === name),
          );
          return {
            capability: scope === "suspects" ? withCarried(capability, view.space(name), guess) : capability,
            changes: changes.map((finding) => {
              const { parsed: _, ...change } = finding;
              return { ...change, direction: directionOf(finding, [baseline.model, model]) };
            }),
            suspects,
          };
        });
      },
    };
  };
}
