/** Noisy traces as a prior. They order the questions and fill in the best guess, and never enter the evidence. */
import type { Probabilities } from "../../evidence/likelihood/fit.js";
import type { ObservationLog } from "../../evidence/log.js";
import { describe } from "../../evidence/strips/describe.js";
import type { Evidence } from "../../evidence/strips/evidence.js";
import { likelyModel } from "../../evidence/strips/likely-model.js";
import { OPEN } from "../../evidence/strips/preconditions.js";
import type { PredictedPrecondition, Prior } from "../../evidence/strips/prior.js";
import type { VersionSpace } from "../../evidence/strips/version-space.js";
import { candidateOf, signOf } from "../../lifted/candidates.js";
import type { Guided } from "../learn/model-class.js";
import { ALL_TRUE, GuidedPrior } from "./guided-prior.js";
import { stripsStrategies } from "./strategies.js";

/** How much of a chance comes from the traces. The rest allows for traces of another agent. */
const TRUST = 0.9;

type Expected = ReadonlyMap<string, Probabilities>;

const probable = (chances: Float64Array): number[] => [...chances.keys()].filter((literal) => chances[literal] > 0.5);

class TracePrior extends GuidedPrior {
  constructor(
    evidence: Evidence,
    private readonly expected: Expected,
  ) {
    super(evidence);
  }

  protected adjusted(space: VersionSpace, chances: Float64Array): Float64Array {
    const traced = this.expected.get(space.action.name)?.precondition;
    if (!traced) return chances;
    const { status } = space.preconditions;
    return chances.map((chance, literal) => {
      if (status[literal] !== OPEN || candidateOf(literal) >= space.candidates.count) return chance;
      // Most atoms are false in a trace, so that one always was says little.
      const hint = signOf(literal) === 1 ? traced[literal] : Math.min(chance, 10 * traced[literal]);
      return TRUST * hint + (1 - TRUST) * chance;
    });
  }

  /** Every atom true, and then only those that the traces suggest it needs. */
  predictions(space: VersionSpace): PredictedPrecondition[] {
    const traced = this.expected.get(space.action.name);
    if (!traced || space.successes > 0) return [];
    const needed = probable(traced.precondition).filter((literal) => signOf(literal) === 1);
    return [ALL_TRUE, { literals: needed, rest: 0, effects: [] }];
  }
}

/** `expected` has the actions that the traces show. */
export function guidedByTraces(log: ObservationLog<Evidence>, expected: Expected): Guided {
  const priorFor = (evidence: Evidence): Prior => new TracePrior(evidence, expected);
  let last: Prior | undefined;
  return {
    strategies: stripsStrategies(log, { priorFor, view: () => log.evidence }),
    describe(action, situation) {
      const effect = expected.get(action)?.effect;
      if (!effect) return undefined;
      if (!last) {
        last = priorFor(log.evidence);
        last.update();
      }
      const space = log.evidence.space(action);
      return describe(space, likelyModel(space, last.chances(space), false, probable(effect)), situation, log.settings);
    },
  };
}
