/** Chooses the state in which one step is tried: which open literals it violates, and which effects it shows. */
import { type Bit, type Group, literalFor, violatedBy } from "../../evidence/candidates.js";
import { type Draft, type Grounding, INDIFFERENT } from "../packing/draft.js";
import type { Belief } from "./belief.js";

/** Literals with a hazard below `threshold` share a step, until their hazards add up to `limit`. */
export interface Grouping {
  readonly threshold: number;
  readonly limit: number;
  /** Accept whatever literals the arguments cannot help violating. */
  readonly lenient?: boolean;
}

export const LENIENT: Grouping = { threshold: 0, limit: 0, lenient: true };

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
  const values = new Int8Array(atoms.length);
  const violated = pattern.violated.filter((literal) => hazards[literal] > 0);
  const held = intent.hold.map((candidate) => pattern.groupOf[candidate]);
  const unseen = (members: Group, value: Bit): boolean =>
    space.effects.outcome(members, value) === undefined && !intent.shown.has(literalFor(members[0], value));
  const flips: Flip[] = [];
  for (let group = 0; group < atoms.length; group++) {
    const members = pattern.groups[group];
    const [ifFalse, ifTrue] = [hazardAt(hazards, members, 0), hazardAt(hazards, members, 1)];
    const cell = draft.cells.get(atoms[group]);
    const idle = ifFalse === 0 && ifTrue === 0;
    if (idle && space.effects.leavesAlone(members)) {
      values[group] = INDIFFERENT;
      continue;
    }
    if (cell?.watched && !intent.gamble) return undefined;
    const mustHold = held.includes(group);
    if (cell) values[group] = cell.value;
    else if (mustHold || !idle) values[group] = Number(mustHold || ifTrue <= ifFalse);
    else values[group] = Number(!unseen(members, 0));
    const [incurred, avoided] = values[group] ? [ifTrue, ifFalse] : [ifFalse, ifTrue];
    if (incurred === Infinity || (mustHold && !values[group]) || (incurred > 0 && cell?.watched)) return undefined;
    if (incurred > 0) violated.push(...violations(hazards, members, values[group]));
    else if (!cell && !mustHold && avoided > 0 && avoided < Infinity) flips.push({ group, hazard: avoided });
  }
  const hazard = violated.reduce((sum, literal) => sum + hazards[literal], 0);
  if (hazard === Infinity || belief.mustFail(violated)) return undefined;
  const { threshold, limit, lenient } = intent.grouping;
  const light = violated.every((literal) => hazards[literal] < threshold);
  if (violated.length > 1 && !lenient && !(light && hazard <= 2 * limit)) return undefined;
  const trial: Trial = { grounding, values, violated, hazard, shows: [] };
  if (light || violated.length === 0) addFlips(trial, flips, belief, intent);
  pattern.groups.forEach((members, group) => {
    const value = values[group];
    if (value !== INDIFFERENT && unseen(members, value as Bit)) trial.shows.push(literalFor(members[0], value));
  });
  return trial;
}

function addFlips(trial: Trial, flips: Flip[], belief: Belief, { flip, grouping }: Intent): void {
  const { values, violated } = trial;
  flips.sort((a, b) => (flip === "riskiest" ? b.hazard - a.hazard : a.hazard - b.hazard));
  for (const { group, hazard } of flips) {
    const alone = violated.length === 0 && flip !== "none";
    const joins = hazard < grouping.threshold && trial.hazard + hazard / 2 <= grouping.limit;
    if (!alone && !joins) return;
    const members = trial.grounding.pattern.groups[group];
    if (!alone && members.length > 1) continue;
    const count = violated.length;
    violated.push(...violations(belief.hazards, members, 1 - values[group]));
    if (belief.mustFail(violated)) {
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

function violations(hazards: Float64Array, members: Group, value: number): number[] {
  return members.map((member) => violatedBy(member, value)).filter((literal) => hazards[literal] > 0);
}
