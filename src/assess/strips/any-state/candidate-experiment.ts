/** An experiment that may go into the query being packed, and the search for arguments with which it fits there. */

import type { Problem } from "../../../core/domain.js";
import type { Belief } from "../../../evidence/strips/belief.js";
import type { PredictedPrecondition } from "../../../evidence/strips/prior.js";
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import { type Bit, literalFor, violatedBy } from "../../../lifted/candidates.js";
import type { Draft } from "../packing/draft.js";
import { neededCandidates } from "../packing/narrowing.js";
import { type Experiment, patternHazard } from "./agenda.js";
import { design, type Grouping, type Intent, LENIENT, type Trial } from "./trial.js";

/** What the queries of a batch have taken on for one action, so that no other repeats it. */
export interface Booking {
  readonly literals: Set<number>;
  readonly effects: Set<number>;
  readonly experiments: Set<Experiment | "first success">;
}

/** An action that still needs experiments. */
export interface Subject {
  readonly space: VersionSpace;
  readonly chances: Float64Array;
  readonly predictions: readonly PredictedPrecondition[];
  readonly booking: Booking;
  /** What follows from `chances` with nothing booked, if it is at hand. */
  readonly belief?: Belief;
}

export function subjectOf(
  space: VersionSpace,
  chances: Float64Array,
  predictions: readonly PredictedPrecondition[] = [],
): Subject {
  return { space, chances, predictions, booking: { literals: new Set(), effects: new Set(), experiments: new Set() } };
}

export interface CandidateExperiment {
  readonly subject: Subject;
  readonly belief: Belief;
  readonly experiment: Experiment;
  /** A higher estimate, once the safer tests have been found not to fit. */
  floor: number;
}

export interface PackingRules {
  readonly grouping: Grouping;
  readonly maxSteps: number;
  /** Stop once the chance of getting this far is lower. */
  readonly horizon: number;
  /** Whether queries are the cost that matters, so that each should end in a failure. */
  readonly thrifty: boolean;
  /** How many argument lists to try for a step that must share objects. */
  readonly bindings: number;
  /** Put late the steps that may leave a shared atom watched, since few can follow them. */
  readonly sharedLast?: boolean;
  /** Their states suggest where an action may first succeed. */
  readonly problems?: readonly Problem[];
}

/** Ranks after every flip. */
const LAST = 5;
const NARROW_ATTEMPTS = 4;

/** The hazard that a candidate's step is expected to have; infinite if there is nothing left for it to do. */
export function estimate({ experiment, belief, floor }: CandidateExperiment, { thrifty }: PackingRules): number {
  const { kind, pattern } = experiment;
  if (kind === "flip") return Math.max(floor, belief.lowest || Infinity);
  // Flips show most effects on the way, so they go first.
  if (kind === "observe") return Math.max(floor, Math.min(1, 1.01 * belief.lowest));
  const hazard = patternHazard(pattern, belief);
  if (kind === "split") return hazard > 0 && hazard < Infinity ? floor : Infinity;
  // Re-add tests clear inequalities too. To save steps, wait until the flips have shown which are needed.
  const wait = thrifty || belief.highest === 0 ? 0 : LAST;
  return Math.max(floor, wait, kind === "merge" ? hazard || Infinity : 0.99 * hazard);
}

/** Whether the action has an unknown effect on an atom that all steps share, in a state in which it may be tried. */
export function mayBlock({ belief: { space, hazards } }: CandidateExperiment): boolean {
  const unknown = (candidate: number, value: Bit): boolean =>
    hazards[violatedBy(candidate, value)] < Infinity && space.effects.outcome([candidate], value) === undefined;
  return space.candidates.shared.some((candidate) => unknown(candidate, 0) || unknown(candidate, 1));
}

/** Whether an atom that all steps share rules out the action next in this draft, whatever its arguments. */
export function blocked(draft: Draft, { space, hazards }: Belief, gamble: boolean): boolean {
  return space.candidates.shared.some((candidate, at) => {
    const cell = draft.cells.get(space.sharedAtoms[at]);
    if (!cell) return false;
    const hazard = hazards[violatedBy(candidate, cell.value)];
    if (!cell.watched || gamble) return cell.watched ? hazard > 0 : hazard === Infinity;
    return hazard > 0 || hazards[violatedBy(candidate, 1 - cell.value)] > 0 || !space.effects.leavesAlone([candidate]);
  });
}

/** The restricted candidates that still have to be true before some step. */
function neverTrue({ subject: { space, booking }, belief }: CandidateExperiment): number[] {
  return space.candidates.restricted.filter((one) => {
    if (belief.hazards[violatedBy(one, 1)] > 0) return belief.hazards[violatedBy(one, 1)] < Infinity;
    return space.effects.outcome([one], 1) === undefined && !booking.effects.has(literalFor(one, 1));
  });
}

/** A step for the candidate that teaches something. A `closing` step is the one most likely to fail. */
export function fit(
  draft: Draft,
  candidate: CandidateExperiment,
  rules: PackingRules,
  closing: boolean,
): Trial | undefined {
  const { space, booking } = candidate.subject;
  const { kind, aliasing, hold } = candidate.experiment;
  if (!rules.grouping.sharing && blocked(draft, candidate.belief, closing)) return undefined;
  const intent: Intent = {
    flip: kind !== "flip" ? "none" : closing ? "riskiest" : "safest",
    hold,
    grouping: kind === "split" ? { ...LENIENT, sharing: rules.grouping.sharing } : rules.grouping,
    gamble: closing,
    shown: booking.effects,
  };
  const attempts = draft.allocator.room >= aliasing.args.length ? 1 : rules.bindings;
  const tried = new Set<string>();
  const needed = neededCandidates(space);
  const unseen = kind === "flip" || kind === "observe" ? neverTrue(candidate) : [];
  // The first attempts each put another of the unseen candidates first, and the rest take any objects.
  const narrow = draft.plan.length === 0 ? unseen.length : Math.min(unseen.length, NARROW_ATTEMPTS);
  for (let attempt = -narrow; attempt < attempts; attempt++) {
    const wanted = attempt < 0 ? [...needed, ...unseen.slice(attempt + narrow)] : needed;
    const step = draft.cast(space, aliasing.args, 0.5 + Math.max(0, attempt), wanted);
    if (!step || tried.size === tried.add(step.args.join(" ")).size) continue;
    const trial = design(draft, candidate.belief, step, intent);
    if (!trial) continue;
    const { groups, groupOf } = trial.grounding.pattern;
    const reAdds = hold.some((candidate) => space.effects.outcome(groups[groupOf[candidate]], 1) === undefined);
    if (trial.violated.length > 0 || reAdds || (kind === "observe" && trial.shows.length > 0)) return trial;
  }
  return undefined;
}
