import { atomKey, EQUALS, type Literal } from "../../../core/atom.js";
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import { literalFor } from "../../../lifted/candidates.js";

/**
 * Finds a literal's number in a version space: under a proved equality, that of the literal which stands for it.
 * Undefined if the vocabulary cannot say it, or if the proved equalities settle it.
 */
export function numbering(space: VersionSpace): (literal: Literal) => number | undefined {
  const aliasing = space.aliasing(space.preconditions.proved);
  const merged = (atom: Literal["atom"]): string => {
    const [predicate, ...terms] = aliasing.apply(atom);
    return atomKey([predicate, ...(predicate === EQUALS ? terms.sort() : terms)]);
  };
  const [own, standIns] = [new Map<string, number>(), new Map<string, number>()];
  space.candidates.atoms.forEach((atom, candidate) => {
    if (space.redundant.has(candidate)) return;
    own.set(atomKey(atom), candidate);
    if (space.redundant.size > 0) standIns.set(merged(atom), candidate);
  });
  return ({ atom, positive }) => {
    const candidate = own.get(atomKey(atom)) ?? standIns.get(merged(atom));
    return candidate === undefined ? undefined : literalFor(candidate, Number(positive));
  };
}
