/** A model that allows a step only where every model that fits the evidence allows it, with the same result. */
import type { Aliasing } from "../../core/aliasing.js";
import { EQUALS } from "../../core/atom.js";
import { type Bit, candidateOf, type Group, literalFor, signOf, violatedBy } from "../../lifted/candidates.js";
import { ADD } from "./effects.js";
import { openInequalities, rulesOut, usualAliasing } from "./equal-arguments.js";
import type { Choice } from "./likely-model.js";
import type { VersionSpace } from "./version-space.js";

/** Undefined if no step of the action can be predicted. */
export function safeModel(space: VersionSpace): Choice | undefined {
  if (space.successes === 0) return undefined;
  const { candidates, effects } = space;
  const base = usualAliasing(space);
  const precondition = new Set([
    ...space.preconditions.proved,
    ...candidates.distinct.violated.filter((literal) => space.mayRequire(literal)),
    ...openInequalities(space, base).map(({ candidate }) => literalFor(candidate, 0)),
  ]);
  const effect = new Set<number>();
  const perhapsAdded: number[] = [];
  for (const group of candidates.pattern(base.args).groups) {
    const [ifFalse, ifTrue] = ([0, 1] as const).map((value) => safeOutcome(space, group, value));
    if (ifFalse === undefined && ifTrue === undefined) return undefined;
    const [leader] = group;
    if (ifFalse === undefined) precondition.add(literalFor(leader, 1));
    if (ifTrue === undefined) precondition.add(literalFor(leader, 0));
    if (ifFalse === 1) effect.add(literalFor(leader, 1));
    else if (ifTrue === 0) effect.add(literalFor(leader, 0));
    else if (ifFalse === undefined && group.some((one) => effects.modes[one] & ADD)) perhapsAdded.push(leader);
  }
  settleReAdds(space, base, perhapsAdded, precondition, effect);
  return { precondition, effect };
}

function safeOutcome(space: VersionSpace, group: Group, value: Bit): Bit | undefined {
  return group.some((one) => space.mayRequire(violatedBy(one, value)))
    ? undefined
    : space.effects.outcome(group, value);
}

/** An atom that has only been seen to stay true may be added. That matters where it is also a deleted one. */
function settleReAdds(
  space: VersionSpace,
  base: Aliasing,
  perhapsAdded: readonly number[],
  precondition: Set<number>,
  effect: Set<number>,
): void {
  const { candidates, effects } = space;
  const { atoms } = candidates;
  const deleted = [...effect].filter((literal) => signOf(literal) === 0).map(candidateOf);
  for (const candidate of perhapsAdded) {
    const overlaps = deleted.flatMap((other) => {
      const aliasing = base.unify(atoms[candidate], atoms[other]);
      const pattern = aliasing && candidates.pattern(aliasing.args);
      if (!pattern || rulesOut(space, precondition, pattern)) return [];
      const group = pattern.groups[pattern.groupOf[candidate]];
      if (group.some((one) => effect.has(literalFor(one, 1)))) return [];
      return [{ other, outcome: effects.outcome(group, 1) }];
    });
    if (overlaps.length > 0 && overlaps.every(({ outcome }) => outcome === 1)) effect.add(literalFor(candidate, 1));
    else {
      for (const { other, outcome } of overlaps)
        if (outcome !== 0) precondition.add(apart(space, base, candidate, other));
    }
  }
}

/** An inequality under which two candidates cannot be one atom. */
function apart({ candidates }: VersionSpace, base: Aliasing, first: number, second: number): number {
  const [one, other] = [candidates.atoms[first], candidates.atoms[second]];
  const at = one.findIndex((term, index) => index > 0 && base.leader(term) !== base.leader(other[index]));
  const between = (atom: readonly string[]): boolean =>
    atom[0] === EQUALS && atom.includes(one[at]) && atom.includes(other[at]);
  return literalFor(candidates.atoms.findIndex(between), 0);
}
