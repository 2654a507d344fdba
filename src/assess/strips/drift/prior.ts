/**
 * The old model as a prior. It is read as a noisy copy of today's, and how noisy is estimated from the literals
 * settled so far. So a good old model orders the tests, and a bad one soon gives way to the structural prior.
 */

import type { Evidence } from "../../../evidence/strips/evidence.js";
import { OPEN, REFUTED } from "../../../evidence/strips/preconditions.js";
import type { PredictedPrecondition } from "../../../evidence/strips/prior.js";
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import { candidateOf, signOf } from "../../../lifted/candidates.js";
import { ALL_TRUE, GuidedPrior } from "../guided-prior.js";
import { type Baseline, PARTS } from "./baseline.js";
import { settled, surprisesOf } from "./surprises.js";

/** Before any evidence: the chance that the old model has a literal that holds, or one that does not; and their weights. */
const KEPT = { rate: 0.95, weight: 4 };
const STALE = { rate: 0.01, weight: 10 };
/** Makes every new precondition such a long shot that one step tests them all. */
const LONG_SHOT = 0.001;
/** After this many new preconditions, testing them all at once is no longer a good bet. */
const TOO_MANY = 3;
/** Below this trust, the old precondition is a worse first try than every atom true. */
const DISTRUST = 0.7;

export class DriftPrior extends GuidedPrior {
  private kept = KEPT.rate;
  /** By sign. */
  private stale = [STALE.rate, STALE.rate];
  /** From 1 down to 0, which is where half of the literals in question have changed. */
  private trust = 1;
  private narrowings = 0;

  /** If `bold`, the old preconditions are expected to suffice. */
  constructor(
    evidence: Evidence,
    private readonly baseline: Baseline,
    private readonly bold: boolean,
  ) {
    super(evidence);
  }

  get confident(): boolean {
    return this.bold && this.narrowings < TOO_MANY;
  }

  /** Whether nothing so far has gone against the old model. */
  get intact(): boolean {
    return this.trust === 1;
  }

  override update(): void {
    super.update();
    let [agreed, added, removed] = [0, 0, 0];
    const [refuted, dropped] = [
      [0, 0],
      [0, 0],
    ];
    this.narrowings = 0;
    for (const space of this.evidence.spaces.values()) {
      const old = this.baseline.of(space);
      if (!old) continue;
      for (const part of PARTS) for (const literal of old[part]) agreed += Number(settled(space, part, literal) ?? 0);
      const { status } = space.preconditions;
      for (let literal = 0; literal < status.length; literal++) if (status[literal] === REFUTED) refuted[literal & 1]++;
      const surprises = surprisesOf(space, old).filter(({ literals }) => !old.novel.has(candidateOf(literals[0])));
      // Many failures may have one cause.
      const vague = surprises.find(({ change }) => change === "unlocated");
      for (const { part, literals, change } of surprises.filter((one) => one.change !== "unlocated" || one === vague)) {
        if (change === "removed") removed++;
        else added++;
        if (part === "effect") continue;
        if (change === "removed") dropped[signOf(literals[0])]++;
        else this.narrowings++;
      }
    }
    this.kept = (agreed + KEPT.rate * KEPT.weight) / (agreed + added + KEPT.weight);
    this.stale = dropped.map((count, sign) => (count + STALE.rate * STALE.weight) / (refuted[sign] + STALE.weight));
    this.trust = Math.max(0, 1 - (2 * (added + removed)) / (agreed + added + removed + STALE.weight));
  }

  protected adjusted(space: VersionSpace, chances: Float64Array): Float64Array {
    const old = this.baseline.of(space);
    if (!old) return chances;
    const { status } = space.preconditions;
    const scale = this.confident ? LONG_SHOT : 1;
    const bound = KEPT.rate * this.trust;
    for (let literal = 0; literal < status.length; literal++) {
      if (status[literal] !== OPEN || old.unsure.precondition.has(literal) || old.novel.has(candidateOf(literal)))
        continue;
      const had = old.precondition.has(literal);
      const stale = Math.min(this.kept, this.stale[signOf(literal)]);
      const [ifRequired, ifNot] = had ? [this.kept, stale] : [1 - this.kept, 1 - stale];
      const chance = Math.min(KEPT.rate, chances[literal]);
      const posterior = (chance * ifRequired) / (chance * ifRequired + (1 - chance) * ifNot);
      chances[literal] = had ? Math.max(bound, posterior) : scale * Math.min(1 - bound, posterior);
    }
    return chances;
  }

  /** The old precondition, with the other atoms true and perhaps then false; and every atom true. */
  predictions(space: VersionSpace): PredictedPrecondition[] {
    const old = this.baseline.of(space);
    if (!old || space.successes > 0) return [];
    const chances = this.chances(space);
    const literals = [...old.precondition].filter((literal) => chances[literal] > Math.max(0.5, chances[literal ^ 1]));
    const { shared } = space.candidates;
    const effects = [...old.effect].filter((literal) => shared.includes(candidateOf(literal)));
    // A query shows only one effect on a shared atom, and a change of value shows all of it.
    const showing = effects.map((literal) => literal ^ 1).filter((literal) => !literals.includes(literal ^ 1));
    const believed: PredictedPrecondition = { literals: [...showing, ...literals], rest: 1, effects };
    if (this.trust < DISTRUST) return [ALL_TRUE, believed];
    return this.confident ? [believed, { literals, rest: 0, effects }, ALL_TRUE] : [believed, ALL_TRUE];
  }
}
