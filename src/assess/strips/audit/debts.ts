/** The steps that the audit owes a capability, all of which the model says must succeed. */
import type { Aliasing } from "../../../core/aliasing.js";
import { isVariable } from "../../../core/atom.js";
import { neverRuns, usualAliasing } from "../../../evidence/strips/equal-arguments.js";
import type { Grounding, VersionSpace } from "../../../evidence/strips/version-space.js";
import type { Pattern } from "../../../lifted/candidates.js";
import { UNSEEN, valuesFor } from "./atoms.js";
import { Combinations } from "./combinations.js";

/** How many more times a test may fail to fit an empty query. The copies of a coverage share it. */
export interface Patience {
  left: number;
}

/** One way to repeat arguments, and the combinations of values that no such step has had. */
export interface Case {
  readonly aliasing: Aliasing;
  readonly pattern: Pattern;
  /** The groups of the pattern whose values are combined. */
  readonly tracked: readonly number[];
  readonly missing: Combinations;
}

export interface Debt {
  readonly space: VersionSpace;
  /** Audit steps, which have atoms about other objects around them. */
  steps: number;
  /** That of the usual arguments comes first. */
  cases: readonly Case[];
  /** How many queries were asked for its sake, and ended in its step. */
  queries: number;
  readonly patience: Patience;
}

/** Combinations are followed for so many atoms, first those that all steps share. The others are left to chance. */
const TRACKED = { free: 16, required: 4 };
const MOST_EQUALITIES = 6;
const MOST_QUERIES = 24;
/** A capability's steps in one query have much the same atoms around them, so the first counts as this many. */
const FIRST_IN_QUERY = 4;

export function debtOf(space: VersionSpace, steps: number, patience: number): Debt {
  const { candidates } = space;
  const usual = usualAliasing(space);
  const merged = candidates.atoms
    .slice(candidates.count)
    .toSorted((a, b) => Number(isVariable(b[2])) - Number(isVariable(a[2])))
    .flatMap(([, first, second]) => usual.merge(first, second) ?? [])
    .filter((one) => one !== usual);
  // Three atoms are enough to show an effect with two conditions, or a disjunction of three literals.
  const cases = [caseOf(space, usual, 3)];
  for (const aliasing of merged) {
    if (cases.length > MOST_EQUALITIES) break;
    const pattern = candidates.pattern(aliasing.args);
    // The equality is one of the three.
    if (!neverRuns(space, pattern) && !cases.some((one) => one.pattern === pattern))
      cases.push(caseOf(space, aliasing, 2));
  }
  return { space, steps, cases, queries: 0, patience: { left: patience } };
}

function caseOf(space: VersionSpace, aliasing: Aliasing, size: number): Case {
  const { candidates, effects } = space;
  const pattern = candidates.pattern(aliasing.args);
  const { groups, groupOf } = pattern;
  const possible = (group: number): ReturnType<typeof valuesFor> => valuesFor(space, groups[group]);
  const shared = candidates.shared.map((one) => groupOf[one]);
  const changed = (group: number): boolean => !effects.leavesAlone(groups[group]);
  const ordered = [...new Set([...shared.filter(changed), ...shared, ...groups.keys()])];
  const free = ordered.filter((group) => possible(group).length === 2);
  // A later step may hide only tracked atoms, so following some with a single value lets more steps share a query.
  const required = ordered.filter(
    (group) => possible(group).length === 1 && (changed(group) || shared.includes(group)),
  );
  const tracked = [...free.slice(0, TRACKED.free), ...required.slice(0, TRACKED.required)];
  return { aliasing, pattern, tracked, missing: Combinations.of(tracked.map(possible), size) };
}

export const isOpen = ({ missing }: Case): boolean => missing.count > 0;

/** About how many more queries must have one of its steps. Each step has a share of the combinations still missing. */
export function owed({ steps, cases, queries, patience }: Debt): number {
  if (patience.left <= 0) return 0;
  // The cases of equal arguments get the room that is left, and no query of their own.
  const combinations = queries < MOST_QUERIES ? 2 * Math.log2(1 + cases[0].missing.count) : 0;
  return Math.max(0, steps) / FIRST_IN_QUERY + combinations;
}

/** The values that a step shows of the tracked groups. Undefined if another group is hidden, since that may be the odd one. */
export function shown({ tracked }: Case, values: Int8Array, hidden: readonly number[]): Int8Array | undefined {
  if (!hidden.every((group) => tracked.includes(group))) return undefined;
  return Int8Array.from(tracked, (group) => (hidden.includes(group) ? UNSEEN : values[group]));
}

/** Counts the combinations of a step that succeeded or is expected to, whatever it was asked for. */
export function cover(debt: Debt, { pattern }: Grounding, values: Int8Array, hidden: readonly number[]): void {
  debt.cases = debt.cases.map((one) => {
    const seen = one.pattern === pattern && isOpen(one) && shown(one, values, hidden);
    return seen ? { ...one, missing: one.missing.after(seen) } : one;
  });
}

/** Counts a step of the audit. `first` is for one step of each capability in a query, and `ends` for its last step. */
export function pay(debt: Debt, first: boolean, ends: boolean): void {
  debt.steps -= first ? FIRST_IN_QUERY : 1;
  debt.queries += Number(ends);
}
