/**
 * Differential assessment, after Nayyar, Verma and Srivastava's DAAISy. The traces mark suspects before any query:
 * the atoms on which they refute the old model, and the actions of its shortcuts. Then the learner of `learn` runs,
 * with the old model as its prior. Under the scope `suspects` it is shown the other old preconditions as if they were
 * proved, so all that is left for it are steps that should succeed. The claims come from the real evidence alone.
 */

import type { ObservationLog } from "../../../evidence/log.js";
import type { Citation } from "../../../evidence/proof.js";
import type { Evidence } from "../../../evidence/strips/evidence.js";
import { OPEN } from "../../../evidence/strips/preconditions.js";
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import type { DriftRecord, Scope } from "../../../formats/drift.js";
import { candidateOf } from "../../../lifted/candidates.js";
import type { Baseline } from "./baseline.js";
import { DriftPrior } from "./prior.js";
import { type Surprise, surprisesOf } from "./surprises.js";

const SUPPOSITION: Citation = { trace: "", step: 0 };

export class DriftGuide {
  /** By action, where the traces alone refute the old model. */
  readonly traced = new Map<string, readonly Surprise[]>();
  private readonly shortened: ReadonlySet<string>;

  /** The log holds the traces, and no query yet. */
  constructor(
    readonly log: ObservationLog<Evidence>,
    readonly baseline: Baseline,
    readonly scope: Scope,
    readonly optimal?: DriftRecord["optimal"],
  ) {
    for (const [name, space] of log.evidence.spaces) {
      const old = baseline.of(space);
      if (old) this.traced.set(name, surprisesOf(space, old));
    }
    this.shortened = new Set(optimal?.shortcuts.flatMap(({ plan }) => plan.map(([name]) => name)));
  }

  priorFor(evidence: Evidence): DriftPrior {
    return new DriftPrior(evidence, this.baseline, this.scope === "suspects");
  }

  view(): Evidence {
    const { log } = this;
    if (this.scope === "all") return log.evidence;
    const carried = [...log.evidence.spaces].map(([name, space]) => [name, this.carried(space)] as const);
    return log.supposing(carried.join(" "), (copy) => {
      for (const [action, literals] of carried) {
        const space = copy.space(action);
        for (const literal of literals) space.preconditions.fail(Int32Array.of(literal), SUPPOSITION);
        space.propagate();
      }
    });
  }

  /** None until the action has succeeded: the search for that must be free to go against the old model. */
  private carried(space: VersionSpace): number[] {
    const { name } = space.action;
    const old = this.baseline.of(space);
    if (!old || space.successes === 0 || this.shortened.has(name)) return [];
    const suspect = new Set(this.traced.get(name)?.flatMap(({ literals }) => literals.map(candidateOf)));
    // An equality would merge candidates, and so take more for granted than itself.
    return [...old.precondition].filter(
      (literal) =>
        space.preconditions.status[literal] === OPEN &&
        !(suspect.has(candidateOf(literal)) || old.unsure.precondition.has(literal) || space.isEquality(literal)),
    );
  }
}
