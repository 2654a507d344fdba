/** What equal arguments can still reveal about an action: inequalities, and adds that undo a delete. */
import type { Aliasing } from "../../core/aliasing.js";
import { candidateOf, literalFor, type Pattern, signOf } from "../../lifted/candidates.js";
import type { Proof } from "../proof.js";
import { ADD, DELETE, NONE } from "./effects.js";
import { OPEN, PROVED } from "./preconditions.js";
import type { VersionSpace } from "./version-space.js";

/** A question that a step with these equal arguments answers. */
export interface AliasQuestion {
  /** The equality that may be forbidden, or the required atom that may be added back. */
  readonly candidate: number;
  readonly aliasing: Aliasing;
}

/** The equalities that held in every success so far. */
export function usualAliasing(space: VersionSpace): Aliasing {
  const equalities = space.successes > 0 ? space.candidates.distinct.violated : [];
  return space.aliasing(equalities.filter((literal) => space.mayRequire(literal)));
}

/** Whether the proved preconditions rule out every step with this pattern. */
export function neverRuns(space: VersionSpace, pattern: Pattern): boolean {
  return rulesOut(space, space.preconditions.proved, pattern);
}

/** Whether no state satisfies all these literals for arguments with this pattern. */
export function rulesOut(space: VersionSpace, literals: Iterable<number>, pattern: Pattern): boolean {
  const { candidates } = space;
  const bySign: number[][] = [[], []];
  for (const literal of literals) {
    const candidate = candidateOf(literal);
    if (candidate < candidates.count) bySign[signOf(literal)].push(candidate);
    else if (pattern.violated[candidate - candidates.count] === literal) return true;
  }
  const [negative, positive] = bySign;
  if (negative.length * positive.length <= candidates.count)
    return negative.some((one) => positive.some((other) => candidates.coincide(one, other, pattern)));
  const required = new Set(positive.map((candidate) => pattern.groupOf[candidate]));
  return negative.some((candidate) => required.has(pattern.groupOf[candidate]));
}

function viable(space: VersionSpace, aliasing: Aliasing | undefined): aliasing is Aliasing {
  return aliasing !== undefined && !neverRuns(space, space.candidates.pattern(aliasing.args));
}

/** The open inequalities that would make a difference, with `base` as the equalities that hold anyway. */
export function openInequalities(space: VersionSpace, base: Aliasing): AliasQuestion[] {
  const { atoms, count } = space.candidates;
  const questions: AliasQuestion[] = [];
  for (let candidate = count; candidate < atoms.length; candidate++) {
    if (space.preconditions.status[literalFor(candidate, 0)] !== OPEN) continue;
    const aliasing = base.merge(atoms[candidate][1], atoms[candidate][2]);
    if (viable(space, aliasing)) questions.push({ candidate, aliasing });
  }
  return questions;
}

/**
 * An add of a required atom shows only when that atom is also a deleted one. The fewest equalities that make
 * the two the same are the best test: further ones can only bring in more adds.
 */
export function openReAdds(space: VersionSpace, base: Aliasing, required: readonly number[]): AliasQuestion[] {
  const unsure = required.filter((candidate) => space.effects.modes[candidate] === (ADD | NONE));
  return overlaps(space, base, unsure).filter(({ candidate, aliasing }) => undecided(space, candidate, aliasing));
}

/** Why a required atom with no open test is true after every step, although equal arguments can make it a deleted one. */
export function reAddProof(space: VersionSpace, base: Aliasing, candidate: number): Proof {
  const { candidates, effects, preconditions } = space;
  const survives = overlaps(space, base, [candidate]).map(({ aliasing }) => {
    const { groups, groupOf } = candidates.pattern(aliasing.args);
    return effects.explain(groups[groupOf[candidate]], 1)?.proof ?? [];
  });
  const kin = [...effects.modes.keys()].filter(
    (other) => candidates.atoms[other][0] === candidates.atoms[candidate][0],
  );
  return [survives, effects.why(kin, DELETE), preconditions.proved.map((literal) => preconditions.proofs[literal])];
}

/** The ways in which each of these atoms can be the same as one that may be deleted. */
function overlaps(space: VersionSpace, base: Aliasing, atoms: readonly number[]): AliasQuestion[] {
  if (atoms.length === 0) return [];
  const { candidates, effects, preconditions } = space;
  const deletable: number[] = [];
  for (let candidate = 0; candidate < candidates.count; candidate++) {
    const alwaysFalse = preconditions.status[literalFor(candidate, 0)] === PROVED;
    if (effects.modes[candidate] & DELETE && !alwaysFalse) deletable.push(candidate);
  }
  return atoms.flatMap((candidate) =>
    deletable.flatMap((other) => {
      const aliasing = base.unify(candidates.atoms[candidate], candidates.atoms[other]);
      return viable(space, aliasing) ? [{ candidate, aliasing }] : [];
    }),
  );
}

/** Whether it is unknown if this true atom survives a step with these equal arguments. */
export function undecided(space: VersionSpace, candidate: number, aliasing: Aliasing): boolean {
  const { groups, groupOf } = space.candidates.pattern(aliasing.args);
  return space.effects.outcome(groups[groupOf[candidate]], 1) === undefined;
}

/** The candidates proved to be required true. */
export function requiredAtoms(space: VersionSpace): number[] {
  const positive = space.preconditions.proved.filter((literal) => signOf(literal) === 1);
  return positive.map(candidateOf).filter((candidate) => candidate < space.candidates.count);
}
