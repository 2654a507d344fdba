/** What the evidence says of one atom of a step. */

import { PROVED } from "../../../evidence/strips/preconditions.js";
import type { Grounding, VersionSpace } from "../../../evidence/strips/version-space.js";
import { type Bit, type Group, literalFor, violatedBy } from "../../../lifted/candidates.js";

/** Among a step's values: one that is not chosen yet, or of an atom that a later step hides. */
export const UNSEEN = -1;

export type Conditions = Pick<VersionSpace, "mayRequire">;

const VALUES: readonly (readonly Bit[])[] = [[], [0], [1], [0, 1]];

/** The values with which a step meets every possible precondition, but for `lacking`, which it must violate. */
export function valuesFor(conditions: Conditions, members: Group, lacking?: number): readonly Bit[] {
  let possible = 3;
  for (const member of members) {
    for (let value = 0; value < 2; value++) {
      const literal = violatedBy(member, value);
      if (literal === lacking) possible &= 1 << value;
      else if (conditions.mayRequire(literal)) possible &= ~(1 << value);
    }
  }
  return VALUES[possible];
}

/**
 * An answer has only the last state. So what a step does to an atom is hidden if a later step overwrites it, unless
 * one in between requires it. This follows those atoms from the end of a plan to its start.
 */
export class Overwritten {
  private readonly atoms = new Set<number>();

  /** The groups of a step that would be hidden if it came first. */
  hidden({ atoms }: Grounding): number[] {
    const groups: number[] = [];
    for (let at = 0; at < atoms.length && this.atoms.size > 0; at++) if (this.atoms.has(atoms[at])) groups.push(at);
    return groups;
  }

  prepend({ space, pattern, atoms }: Grounding): void {
    const { status } = space.preconditions;
    const required = (one: number): boolean =>
      status[literalFor(one, 0)] === PROVED || status[literalFor(one, 1)] === PROVED;
    for (const group of space.relevant(pattern)) {
      const members = pattern.groups[group];
      if (members.some(required)) this.atoms.delete(atoms[group]);
      else if (!space.effects.leavesAlone(members)) this.atoms.add(atoms[group]);
    }
  }
}
