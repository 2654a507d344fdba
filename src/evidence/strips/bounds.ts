import { literalFor } from "../../lifted/candidates.js";
import type { ActionBounds } from "../../lifted/invariants/invariant.js";
import { ADD, DELETE } from "./effects.js";
import type { VersionSpace } from "./version-space.js";

/** Every model of the version space lies within these bounds. */
export function boundsOf({ action, candidates, preconditions, effects }: VersionSpace): ActionBounds {
  const literals = (numbers: readonly number[]) => numbers.map((number) => candidates.literal(number));
  const effectsWhere = (test: (modes: number, mode: number) => boolean) =>
    literals(
      [...effects.modes].flatMap((modes, candidate) =>
        [DELETE, ADD].flatMap((mode, sign) => (test(modes, mode) ? literalFor(candidate, sign) : [])),
      ),
    );
  // A failure says nothing more than another one whose suspects are all among its own.
  const minimal: number[][] = [];
  for (const { suspects } of preconditions.clauses.toSorted((a, b) => a.suspects.length - b.suspects.length))
    if (!minimal.some((fewer) => fewer.every((literal) => suspects.includes(literal)))) minimal.push(suspects);
  return {
    name: action.name,
    parameters: action.parameters,
    required: literals(preconditions.proved),
    alternatives: minimal.map(literals),
    certainEffects: effectsWhere((modes, mode) => modes === mode),
    possibleEffects: effectsWhere((modes, mode) => (modes & mode) !== 0),
    restored: effects.clauses
      .filter(({ kind }) => kind !== "delete")
      .map(({ members }) => members.map((candidate) => candidates.atoms[candidate])),
  };
}
