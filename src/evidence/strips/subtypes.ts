/** What an action's required atoms say of its arguments' types: if `(open ?i)` needs a jar, `?i` is no dented can. */
import type { Aliasing } from "../../core/aliasing.js";
import { ADD } from "./effects.js";
import { requiredAtoms } from "./equal-arguments.js";
import type { VersionSpace } from "./version-space.js";

/** Gives a test of whether some candidates can be true, with these equal arguments, where the action runs. */
export function typeTest(space: VersionSpace): (candidates: readonly number[], aliasing: Aliasing) => boolean {
  const required = requiredAtoms(space).filter((candidate) => space.candidates.restricted.includes(candidate));
  // An argument that must equal a constant, or another argument, has that one's type too.
  const equated = space.preconditions.proved.some((literal) => space.isEquality(literal));
  const narrowed = required.length > 0 || (equated && space.candidates.restricted.length > 0);
  if (!narrowed || [...space.peers()].some(mayAddIllTyped)) return () => true;
  return (candidates, { args }) => space.candidates.canHold([...required, ...candidates], args);
}

/** Then the declarations no longer tell which states can occur. */
function mayAddIllTyped(space: VersionSpace): boolean {
  const { candidates, effects } = space;
  const required = requiredAtoms(space);
  return candidates.restricted.some(
    (one) => effects.modes[one] & ADD && !required.includes(one) && !candidates.isWellTypedGiven(one, required),
  );
}
