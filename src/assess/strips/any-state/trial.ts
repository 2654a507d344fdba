/** Chooses the state in which one step is tried: which open literals it violates, and which effects it shows. */

import type { Belief } from "../../../evidence/strips/belief.js";
import { type Bit, type Group, literalFor, violatedBy } from "../../../lifted/candidates.js";
import { type Cell, type Draft, type Grounding, INDIFFERENT } from "../packing/draft.js";

/** Literals with a hazard below `threshold` share a step, until their hazards add up to `limit`. */
export interface Grouping {
  readonly threshold: number;
  readonly limit: number;
  /** Accept whatever literals the arguments cannot help violating. */
  readonly lenient?: boolean;
  /**
   * The steps of a query test the same atoms. A step then takes the literals that the others make it violate, as long as
   * a failure would leave one main suspect, and it may share a watched atom that it cannot change back.
   */
  readonly sharing?: boolean;
  /** A lower threshold for the literals that name a parameter, which later steps can test with objects of their own. */
  readonly ownThreshold?: number;
}

export const LENIENT: Grouping = { threshold: 0, limit: 0, lenient: true };

/** The summed hazard that the lesser suspects of a failure may have, where steps share their atoms. */
const LESSER_SUSPECTS = 0.3;

export interface Intent {
  /** Which atom to set against its possible precondition, if the step would otherwise test nothing. */
  readonly flip: "none" | "safest" | "riskiest";
  /** Candidates that must be true. */
  readonly hold: readonly number[];
  readonly grouping: Grouping;
  /** Guess the watched atoms. If the step fails, as is hoped, it leaves them as they are. */
  readonly gamble: boolean;
  /** The effects that the batch shows already, each as the literal that was true before the step. */
  readonly shown: ReadonlySet<number>;
}

export interface Trial {
  readonly grounding: Grounding;
  readonly values: Int8Array;
  /** The open literals that the step violates, and the sum of their hazards. */
  readonly violated: number[];
  hazard: number;
  /** The unknown effects that it shows. */
  readonly shows: number[];
}

interface Flip {
  readonly group: number;
  readonly hazard: number;
}

/** Undefined if the step would be sure to fail, test too much at once, or disturb a watched atom. */
export function design(draft: Draft, belief: Belief, grounding: Grounding, intent: Intent): Trial | undefined {
  const { space, pattern, atoms } = grounding;
  const { hazards } = belief;
  const values = new Int8Array(atoms.length).fill(INDIFFERENT);
  const violated = pattern.violated.filter((literal) => hazards[literal] > 0);
  const trial: Trial = { grounding, values, violated, hazard: 0, shows: [] };
  const groups = space.relevant(pattern);
  const flips: Flip[] = [];
  if (!groups.every((group) => chooseValue(trial, group, draft, hazards, intent, flips))) {
    return undefined;
  }
  trial.hazard = violated.reduce((sum, literal) => sum + hazards[literal], 0);
  if (trial.hazard === Infinity || belief.mustFail(violated)) return undefined;
  const { threshold, limit, lenient, sharing } = intent.grouping;
  const highest = violated.reduce((most, literal) => Math.max(most, hazards[literal]), 0);
  const light = violated.length === 0 || highest < threshold;
  const accepted = lenient || (sharing && trial.hazard - highest <= Math.max(limit, LESSER_SUSPECTS));
  if (violated.length > 1 && !accepted && !(light && trial.hazard <= 2 * limit)) return undefined;
  const proving = sharing && intent.flip === "riskiest" && trial.hazard <= LESSER_SUSPECTS;
  if (light || proving) addFlips(trial, flips, belief, intent, proving || violated.length === 0);
  groups.forEach((group) => {
    const value = values[group];
    if (value !== INDIFFERENT && unseen(grounding, group, value as Bit, intent)) {
      trial.shows.push(literalFor(pattern.groups[group][0], value));
    }
  });
  return trial;
}

/** Gives a group the value that the draft has for it, or else the safer one. False if the step cannot take that. */
function chooseValue(
  { grounding, values, violated }: Trial,
  group: number,
  draft: Draft,
  hazards: Float64Array,
  intent: Intent,
  flips: Flip[],
): boolean {
  const members = grounding.pattern.groups[group];
  const ifFalse = hazardAt(hazards, members, 0);
  const ifTrue = hazardAt(hazards, members, 1);
  const idle = ifFalse === 0 && ifTrue === 0;
  if (idle && grounding.space.effects.leavesAlone(members)) return true;
  const { sharing } = intent.grouping;
  const cell = draft.cells.get(grounding.atoms[group]);
  if (cell?.watched && !intent.gamble && !(sharing && showsThrough(draft, grounding, members, cell))) return false;
  const mustHold = intent.hold.length > 0 && holdsAny(members, intent);
  if (cell) values[group] = cell.value;
  else if (mustHold || !idle) values[group] = mustHold || ifTrue <= ifFalse ? 1 : 0;
  else values[group] = unseen(grounding, group, 0, intent) ? 0 : 1;
  const incurred = values[group] ? ifTrue : ifFalse;
  const avoided = values[group] ? ifFalse : ifTrue;
  if (incurred === Infinity || (mustHold && !values[group]) || (incurred > 0 && cell?.watched && !sharing))
    return false;
  if (incurred > 0) violate(violated, hazards, members, values[group]);
  else if (!cell && !mustHold && avoided > 0 && avoided < Infinity) flips.push({ group, hazard: avoided });
  return true;
}

/** Whether the final state can still show an earlier step's effect: this step only repeats it, or cannot undo it. */
function showsThrough(draft: Draft, { space }: Grounding, members: Group, cell: Cell): boolean {
  const [{ effects }, { value }] = [space, cell];
  if (members.length === 1 && space.candidates.isShared(members[0]) && draft.isWatchedFor(space, cell)) return true;
  const other = (1 - value) as Bit;
  return effects.outcome(members, other) === other && effects.outcome(members, value) !== other;
}

function holdsAny(members: Group, { hold }: Intent): boolean {
  return members.some((member) => hold.includes(member));
}

/** Whether a step that starts with this value shows an effect that neither the evidence nor the batch does. */
function unseen({ space, pattern }: Grounding, group: number, value: Bit, { shown }: Intent): boolean {
  const members = pattern.groups[group];
  return space.effects.outcome(members, value) === undefined && !shown.has(literalFor(members[0], value));
}

/** The first flip of an `idle` step may have any hazard. */
function addFlips(trial: Trial, flips: Flip[], belief: Belief, { flip, grouping }: Intent, idle: boolean): void {
  const { values, violated } = trial;
  const { ownThreshold = Infinity } = grouping;
  const incurred = violated.length;
  const extend = belief.extender(violated);
  flips.sort((a, b) => (flip === "riskiest" ? b.hazard - a.hazard : a.hazard - b.hazard));
  for (const { group, hazard } of flips) {
    const alone = idle && violated.length === incurred && flip !== "none";
    const joins = hazard < grouping.threshold && trial.hazard + hazard / 2 <= grouping.limit;
    if (!alone && !joins) return;
    const members = trial.grounding.pattern.groups[group];
    if (!alone && members.length > 1) continue;
    if (!alone && hazard >= ownThreshold && !trial.grounding.space.candidates.isShared(members[0])) continue;
    const count = violated.length;
    violate(violated, belief.hazards, members, 1 - values[group]);
    if (!extend(violated.slice(count))) {
      violated.length = count;
      continue;
    }
    values[group] = 1 - values[group];
    trial.hazard += hazard;
    if (hazard >= grouping.threshold || flip === "riskiest") return;
  }
}

function hazardAt(hazards: Float64Array, members: Group, value: number): number {
  let sum = 0;
  for (let at = 0; at < members.length; at++) sum += hazards[violatedBy(members[at], value)];
  return sum;
}

function violate(violated: number[], hazards: Float64Array, members: Group, value: number): void {
  for (let at = 0; at < members.length; at++) {
    const literal = violatedBy(members[at], value);
    if (hazards[literal] > 0) violated.push(literal);
  }
}
