/** Equalities that could stand in for a precondition, as in `(or (door ?from ?to) (= ?from ?to))`. */
import type { Aliasing } from "../../../core/aliasing.js";
import { isVariable } from "../../../core/atom.js";
import { rulesOut, usualAliasing } from "../../../evidence/strips/equal-arguments.js";
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import { candidateOf, literalFor, signOf, violatedBy } from "../../../lifted/candidates.js";

interface Precondition {
  readonly space: VersionSpace;
  readonly literal: number;
}

/** Each test may take a query. So beyond the equalities between a precondition's own terms, a domain gets only so many. */
const MOST_OTHERS = 12;

/** For each precondition, the equalities with which to try a step that lacks it. */
export function standIns(preconditions: readonly Precondition[]): number[][] {
  const chosen = preconditions.map((): number[] => []);
  const pairs = preconditions.flatMap(({ space: { candidates }, literal }, at) => {
    if (candidateOf(literal) >= candidates.count) return [];
    const named = candidates.atoms[candidateOf(literal)].slice(1);
    return candidates.atoms.slice(candidates.count).map(([, ...terms], index) => {
      const shared = terms.filter((term) => named.includes(term)).length;
      const rank = 2 * shared + Number(!terms.every(isVariable));
      return { at, equality: candidates.count + index, own: shared === 2, rank };
    });
  });
  let others = 0;
  for (const { at, equality, own } of pairs.sort((a, b) => b.rank - a.rank)) {
    if (!own && others >= MOST_OTHERS) break;
    const usual = usualAliasing(preconditions[at].space);
    if (lackingWith(preconditions[at], [equality], usual) === usual) continue;
    chosen[at].push(equality);
    others += Number(!own);
  }
  return chosen;
}

/** With as many of the equalities, in order, as leave a step that lacks this precondition and no other. */
export function lackingWith({ space, literal }: Precondition, equalities: readonly number[], base: Aliasing): Aliasing {
  const { candidates, preconditions } = space;
  const opposite = violatedBy(candidateOf(literal), signOf(literal));
  const wanted = preconditions.proved.map((one) => (one === literal ? opposite : one));
  return equalities.reduce((aliasing, equality) => {
    const merged = aliasing.merge(candidates.atoms[equality][1], candidates.atoms[equality][2]);
    return merged && !rulesOut(space, wanted, candidates.pattern(merged.args)) ? merged : aliasing;
  }, base);
}

/** Those of the equalities that these arguments do not meet. */
export function unmet({ candidates }: VersionSpace, equalities: readonly number[], args: readonly string[]): number[] {
  const { violated } = candidates.pattern(args);
  return equalities.filter((one) => violated[one - candidates.count] === literalFor(one, 1));
}
