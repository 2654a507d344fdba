/** The parts that a candidate atom can play in an action, and how probable each is before any trace is read. */
import type { Bit, Candidates } from "../../lifted/candidates.js";

export interface Role {
  /** The value that the action gives the atom, if any. */
  readonly effect?: Bit;
  /** The value that it has before every step, if any. */
  readonly before?: Bit;
}

/** The first leaves the atom alone, and asks nothing of it. */
export const ROLES: readonly Role[] = [
  {},
  { before: 1 },
  { before: 1, effect: 0 },
  { effect: 0 },
  { before: 0, effect: 1 },
  { effect: 1 },
  // Without this one, an atom that is always false would be explained best by a delete.
  { before: 0 },
];

/** A candidate of an action. It is `unseen` if no state says anything of any atom that it ever stood for. */
export interface Subject {
  readonly action: { readonly candidates: Candidates };
  readonly candidate: number;
  readonly unseen: boolean;
}

/**
 * For an atom that an action leaves alone: how often it may be true when the action is taken. One that is mostly true
 * need not be required, so the shares between 0 and 1 compete with 1. Undefined is as often as at any other time.
 */
export const SHARES = [1, 0, undefined, 0.85, 0.5] as const;

/** So many of an action's candidates are expected to be added, as many to be deleted, and so many others required. */
const EXPECTED = { changed: 1.5, required: 2 };
/** What a candidate counts for if it names one parameter twice, or fits only a subtype. */
const ODD = 0.02;
/** And if it is unseen: a logger seldom leaves out all that a step depends on. */
const UNSEEN = 0.2;
/** How often a deleted atom is not required, and an added one may be true already. */
const UNCHECKED = { deleted: 0.05, added: 0.15 };
/** How often an atom that is always true is required. */
const ALWAYS = 0.5;
/** The weights of the `SHARES` after the first. */
const OTHER_SHARES = [0.1, 0.7, 0.1, 0.1];

/** In the order of `ROLES`. */
export function rolePrior(subject: Subject, usual: number): number[] {
  const changed = EXPECTED.changed * shareOf(subject);
  const [required, never] = sharePrior(subject, usual).map((share) => share * (1 - 2 * changed));
  const { deleted, added } = UNCHECKED;
  const effects = [1 - deleted, deleted, 1 - added, added].map((share) => share * changed);
  return [1 - 2 * changed - required - never, required, ...effects, never];
}

/** In the order of `SHARES`. `usual` is how often the atoms of the candidate's predicate are true. */
export function sharePrior(subject: Subject, usual: number): number[] {
  // An atom that is nearly always true cannot stand out before a step, and yet it is often there to be required.
  const always = subject.unseen ? 0 : ALWAYS * usual ** 8 * weightOf(subject.action.candidates, subject.candidate);
  const required = Math.min(0.9, EXPECTED.required * shareOf(subject) + always);
  return [required, ...OTHER_SHARES.map((share) => share * (1 - required))];
}

function weightOf({ atoms, count, restricted }: Candidates, candidate: number): number {
  const terms = atoms[candidate].slice(1);
  return new Set(terms).size < terms.length || candidate >= count - restricted.length ? ODD : 1;
}

const totals = new WeakMap<Candidates, number>();

/** The candidate's share of all that its action has. */
function shareOf({ action: { candidates }, candidate, unseen }: Subject): number {
  let total = totals.get(candidates) ?? 0;
  if (!totals.has(candidates)) {
    for (let other = 0; other < candidates.count; other++) total += weightOf(candidates, other);
    totals.set(candidates, total);
  }
  return ((unseen ? UNSEEN : 1) * weightOf(candidates, candidate)) / Math.max(6, total);
}
