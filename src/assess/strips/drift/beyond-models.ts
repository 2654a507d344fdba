/** Changes to a capability that has no model on one of the two days, since none fits or too little was known. */
import type { Exchange } from "../../../agents/exchange.js";
import { atomKey, literalOf } from "../../../core/atom.js";
import { isDirect, isFailure, type Observation, observationsOf, stepsOf } from "../../../evidence/observation.js";
import { Evidence } from "../../../evidence/strips/evidence.js";
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import type { Capability } from "../../../formats/assessment.js";
import type { Mismatch } from "../../../formats/drift.js";
import { type Group, literalFor } from "../../../lifted/candidates.js";
import { mismatchOf } from "../../drift/mismatch.js";
import type { Expectation } from "./baseline.js";
import type { Finding } from "./differences.js";
import { numbering } from "./numbering.js";
import { settled } from "./surprises.js";

/** The first of today's single steps that goes against what the old model was sure of. */
export function wrongStep(
  evidence: Evidence,
  space: VersionSpace,
  old: Expectation,
  observations: readonly Observation[],
): Mismatch | undefined {
  for (const observation of observations) {
    const steps = stepsOf(observation);
    if (!isDirect(observation) || steps[0][0] !== space.action.name) continue;
    const state = evidence.table.ids(isFailure(observation) ? observation.state : observation.before);
    const violated = [...evidence.violations(steps[0], state)];
    const unsure = (literal: number): boolean => old.unsure.precondition.has(literal);
    const forbidden = violated.some((literal) => old.precondition.has(literal) && !unsure(literal));
    const { source } = observation;
    if (isFailure(observation)) {
      if (forbidden || violated.some(unsure)) continue;
      return mismatchOf(steps, { result: "runs" }, { result: "fails" }, source);
    }
    if (forbidden) return mismatchOf(steps, { result: "fails" }, { result: "runs" }, source);
    const { after = [] } = observation;
    const actual = new Set(after.map(atomKey));
    const { pattern, atoms } = space.ground(steps[0].slice(1));
    for (const [at, atom] of atoms.entries()) {
      const value =
        outcomeIn(old, pattern.groups[at], state.has(atom)) ?? actual.has(atomKey(evidence.table.atom(atom)));
      if (value) state.add(atom);
      else state.delete(atom);
    }
    const predicted = [...state].map((atom) => evidence.table.atom(atom));
    const found = mismatchOf(steps, { result: "runs", state: predicted }, { result: "runs", state: after }, source);
    if (found) return found;
  }
  return undefined;
}

function outcomeIn(old: Expectation, group: Group, before: boolean): boolean | undefined {
  const has = (set: ReadonlySet<number>, sign: number): boolean => group.some((one) => set.has(literalFor(one, sign)));
  // What a guessed precondition makes idle has no claim.
  if ([old.unsure.effect, old.unsure.precondition].some((set) => has(set, 0) || has(set, 1))) return undefined;
  return has(old.effect, 1) || (before && !has(old.effect, 0));
}

/** The old journal's successes. Unlike its failures, they show what they do without any assumption about preconditions. */
export function successesOf({ vocabulary }: Evidence, journal: readonly Exchange[]): Evidence {
  const then = new Evidence(vocabulary);
  const usable = (one: Observation): boolean => !isFailure(one) && stepsOf(one).every(([name]) => then.covers(name));
  const observations = journal.flatMap(observationsOf).filter(usable);
  // Single steps go first, since what a plan shows depends on every capability in it.
  for (const direct of [true, false]) for (const one of observations) if (isDirect(one) === direct) then.record(one);
  return then;
}

/** The claims that are proved today, and that a step of the old journal went against. */
export function refutedThen({ name, claims }: Capability, then: VersionSpace): Finding[] {
  const numberOf = numbering(then);
  return claims.flatMap(({ part, literal, holds, status, evidence }): Finding[] => {
    const parsed = literalOf(literal);
    const number = numberOf(parsed);
    if (status !== "proved" || number === undefined || settled(then, part, number) !== !holds) return [];
    return [{ capability: name, part, literal, parsed, change: holds ? "added" : "removed", status, evidence }];
  });
}
