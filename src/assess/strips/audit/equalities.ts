/** Equalities that could stand in for a precondition, as in `(or (door ?from ?to) (= ?from ?to))`. */
import type { Aliasing } from "../../../core/aliasing.js";
import { isVariable } from "../../../core/atom.js";
import { rulesOut, usualAliasing } from "../../../evidence/strips/equal-arguments.js";
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import { candidateOf, signOf, violatedBy } from "../../../lifted/candidates.js";
import { valuesFor } from "./atoms.js";

interface Precondition {
  readonly space: VersionSpace;
  readonly literal: number;
}

/** With the literals that a step which lacks it should have. */
type Wanting = Precondition & { readonly literals: Int32Array };

/** Beyond the equalities between a precondition's own terms, a domain pays queries only until it has so many. */
const OTHERS = 12;
/** Of a precondition's equalities, so many are looked at for a place in a step that is needed anyway. */
export const LIKELIEST = 6;

/** The equalities of its action, the likeliest to stand in for it first. */
export function ranked({ space: { candidates }, literal }: Precondition): Pair[] {
  if (candidateOf(literal) >= candidates.count) return [];
  const named = candidates.atoms[candidateOf(literal)].slice(1);
  const pairs = candidates.atoms.slice(candidates.count).map(([, ...terms], index) => {
    const shared = terms.filter((term) => named.includes(term)).length;
    return {
      equality: candidates.count + index,
      own: shared === 2,
      rank: 2 * shared + Number(!terms.every(isVariable)),
    };
  });
  return pairs.sort((a, b) => b.rank - a.rank);
}

interface Pair {
  readonly equality: number;
  /** Whether it is between two of the precondition's own terms. */
  readonly own: boolean;
  readonly rank: number;
}

/** For each precondition, the equalities with which to try a step that lacks it. */
export function standIns(preconditions: readonly Wanting[]): number[][] {
  const chosen = preconditions.map((): number[] => []);
  const pairs = preconditions.flatMap((one, at) => ranked(one).map((pair, place) => ({ ...pair, at, place })));
  let others = 0;
  const choose = ({ at, equality, own }: (typeof pairs)[number]): void => {
    chosen[at].push(equality);
    others += Number(!own);
  };
  const pay = (pair: (typeof pairs)[number]): void => {
    if (chosen[pair.at].includes(pair.equality)) return;
    const usual = usualAliasing(preconditions[pair.at].space);
    if (lackingWith(preconditions[pair.at], [pair.equality], usual) !== usual) choose(pair);
  };
  pairs.sort((a, b) => b.rank - a.rank);
  for (const pair of pairs) {
    if (pair.own) pay(pair);
    else if (pair.place < LIKELIEST && isFree(preconditions[pair.at], chosen[pair.at], pair.equality)) choose(pair);
  }
  for (const pair of pairs) if (others < OTHERS) pay(pair);
  return chosen;
}

/** Whether trying one more equality takes no more queries. */
function isFree(precondition: Wanting, chosen: readonly number[], equality: number): boolean {
  const usual = usualAliasing(precondition.space);
  const [, first, second] = precondition.space.candidates.atoms[equality];
  const before = lackingWith(precondition, chosen, usual);
  const after = lackingWith(precondition, [equality], before);
  if (usual.leader(first) === usual.leader(second) || after.leader(first) !== after.leader(second)) return false;
  return reverses(precondition, after) || !reverses(precondition, before);
}

/** Whether one step with these equal arguments can have all the wanted literals. */
function reverses({ space, literal, literals }: Wanting, { args }: Aliasing): boolean {
  const { groups, groupOf } = space.candidates.pattern(args);
  const values = new Map<number, number>();
  return literals.every((wanted) => {
    const [group, value] = [groupOf[candidateOf(wanted)], signOf(wanted)];
    const other = values.get(group) ?? value;
    values.set(group, value);
    return other === value && valuesFor(space, groups[group], literal).includes(value);
  });
}

/** The fewest equal arguments of a step that lacks this precondition. */
export function lackingAliasing({ space, literal }: Precondition): Aliasing {
  if (space.isEquality(literal)) return space.aliasing([]);
  const usual = usualAliasing(space);
  if (candidateOf(literal) < space.candidates.count) return usual;
  const [, first, second] = space.candidates.atoms[candidateOf(literal)];
  return usual.merge(first, second) ?? usual;
}

/** With as many of the equalities, in order, as leave a step that lacks this precondition and no other. */
export function lackingWith({ space, literal }: Precondition, equalities: readonly number[], base: Aliasing): Aliasing {
  const { candidates, preconditions } = space;
  const opposite = violatedBy(candidateOf(literal), signOf(literal));
  const wanted = [opposite, ...preconditions.proved.filter((one) => one !== literal)];
  return equalities.reduce((aliasing, equality) => {
    const merged = aliasing.merge(candidates.atoms[equality][1], candidates.atoms[equality][2]);
    return merged && !rulesOut(space, wanted, candidates.pattern(merged.args)) ? merged : aliasing;
  }, base);
}
