/**
 * The steps that the audit owes a proved precondition, all of which lack it and must fail. Any other literal may stand
 * in for it, as in `(or (key ?d) (not (locked ?d)))`, and only such a step with that literal true shows whether it does.
 * One step has half of the literals, so it takes two: the failure that gave the proof, and its reverse.
 */
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import { candidateOf, literalFor } from "../../../lifted/candidates.js";
import { valuesFor } from "./atoms.js";
import type { Patience } from "./debts.js";
import { lackingAliasing, standIns } from "./equalities.js";

export interface Target {
  readonly space: VersionSpace;
  readonly literal: number;
  /** How many audit steps have lacked it. Unlike the learner's, they have atoms about other objects around them. */
  attacks: number;
  /** The literals on atoms that could stand in for it, and that no failure has had. */
  literals: Int32Array;
  /** The same for the equalities that are to be tried. */
  equalities: readonly number[];
  readonly patience: Patience;
}

/** Each capability's first precondition comes before any second one, in case the queries run out. */
export function targetsOf(spaces: readonly VersionSpace[], patience: number): Target[] {
  const targets = spaces
    .flatMap((space) => space.preconditions.proved.map((literal, rank) => ({ space, literal, rank })))
    .sort((a, b) => a.rank - b.rank)
    .map(({ space, literal }): Target => {
      const literals = untried(space, literal);
      return { space, literal, attacks: 0, literals, equalities: [], patience: { left: patience } };
    });
  return standIns(targets).map((equalities, at) => ({ ...targets[at], equalities }));
}

function untried(space: VersionSpace, lacking: number): Int32Array {
  const { candidates, preconditions } = space;
  // A failure in a partial state has guesses for the atoms that were not seen.
  const violated = space.tracedPartly ? undefined : preconditions.decisive.get(lacking)?.violated;
  const literals: number[] = [];
  for (const members of candidates.pattern(lackingAliasing({ space, literal: lacking }).args).groups) {
    if (valuesFor(space, members, lacking).length < 2) continue;
    for (const literal of [literalFor(members[0], 0), literalFor(members[0], 1)])
      if (!violated || !holds(literal, violated)) literals.push(literal);
  }
  return Int32Array.from(literals);
}

const holds = (literal: number, violated: Int32Array): boolean => violated[candidateOf(literal)] === (literal ^ 1);

/** Counts a step that lacks the target and no other precondition. `violated` is in the candidates' order. */
export function lack(target: Target, violated: Int32Array): void {
  target.literals = target.literals.filter((literal) => !holds(literal, violated));
  target.equalities = target.equalities.filter((equality) => !holds(literalFor(equality, 1), violated));
}

export function isDue({ attacks, literals, equalities, patience }: Target): boolean {
  return patience.left > 0 && (attacks === 0 || literals.length + equalities.length > 0);
}
