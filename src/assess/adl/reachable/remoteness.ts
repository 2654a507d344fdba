/**
 * A rule such as "unless some hoist is lifting" may really be about the hoist at hand. Only a failure in which all such
 * facts are far from the arguments tells the two apart, so near misses are told apart by that distance.
 */
import type { Mutant } from "../../../evidence/adl/mutants.js";
import type { Point } from "../../../evidence/rules/point.js";
import { ownVariables } from "../../../evidence/rules/rule.js";
import { mix } from "../../strategy/colouring.js";

/** Facts that are further away than this are all alike. */
const FARTHEST = 5;

/** Whether the mutant takes out an exception that speaks of objects of its own. */
export function dropsQuantifiedException({ atom, path }: Mutant): boolean {
  return !atom && path.length > 1 && ownVariables(path[path.length - 1]).length > 0;
}

/** A hash of how many atoms lie between the arguments and the nearest atom of each predicate of that exception. */
export function remoteness({ path }: Mutant, { state, binding }: Point): number {
  const reached = new Set(binding);
  const nearest = new Map<number, number>();
  const facts = state.facts();
  for (let distance = 0; distance < FARTHEST; distance++) {
    const touching = facts.filter(({ objects }) => objects.some((object) => reached.has(object)));
    for (const { predicate, objects } of touching) {
      if (!nearest.has(predicate)) nearest.set(predicate, distance);
      for (const object of objects) reached.add(object);
    }
  }
  return path[path.length - 1].atoms.reduce((hash, { predicate }) => mix(hash, nearest.get(predicate) ?? FARTHEST), 0);
}
