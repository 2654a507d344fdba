import type { Random } from "../../../core/random.js";
import type { PredictedPrecondition } from "../../../evidence/strips/prior.js";
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import { type Bit, candidateOf, literalFor, type Pattern, signOf } from "../../../lifted/candidates.js";
import { ALL_TRUE } from "../guided-prior.js";
import type { Draft, Grounding } from "../packing/draft.js";
import { IrrelevantAtoms } from "../packing/irrelevant-atoms.js";
import type { PackingRules, Subject } from "./candidate-experiment.js";
import { FirstSuccessSearch } from "./first-success.js";

const FIRST_TRY_RISK = 0.05;
/** One attempt makes the atoms about other objects true too, in case a quantifier wants one of them. */
const WITH_BYSTANDERS = 24;
/** With some subtypes every state may be known to fail, so more arguments are drawn before the search gives up. */
const SUBTYPE_DRAWS = 8;
const TURN = 40;

/** The groups whose atoms no start state may hold. */
function barredGroups({ allocator, table }: Draft, { space, pattern, atoms }: Grounding): number[] {
  const groups = space.candidates.restricted.map((candidate) => pattern.groupOf[candidate]);
  return groups.filter((group) => !allocator.pool.admits(table.atom(atoms[group])));
}

/** False if there are no atoms about other objects: the attempt would only repeat the first one. */
function crowd(draft: Draft, grounding: Grounding, random: Random): boolean {
  draft.allocator.use(grounding.args);
  new IrrelevantAtoms(draft, 1, random).around(grounding);
  return draft.irrelevant.size > 0;
}

/** A value for each group of the pattern, unless that state is known to fail. */
function valuesOf(
  space: VersionSpace,
  { literals, rest }: PredictedPrecondition,
  pattern: Pattern,
  barred: readonly number[],
): Int8Array | undefined {
  const values = new Int8Array(pattern.groups.length).fill(rest);
  for (const literal of literals) {
    if (candidateOf(literal) < space.candidates.count) values[pattern.groupOf[candidateOf(literal)]] = signOf(literal);
  }
  for (const group of barred) values[group] = 0;
  return space.preconditions.mustFail([...space.violations(pattern, (at) => values[at] as Bit)]) ? undefined : values;
}

/** The restricted candidates that a prediction wants true. */
function restrictedIn({ candidates }: VersionSpace, prediction: PredictedPrecondition | undefined): number[] {
  return candidates.restricted.filter((one) => prediction?.literals.includes(literalFor(one, 1)));
}

/** The first of a subject's predictions that no failure has disposed of. */
export function predictionOf(draft: Draft, { space, predictions }: Subject): PredictedPrecondition | undefined {
  return space.failures === 0 ? predictions.at(0) : firstUntried(draft, space, predictions);
}

/** Judges each as it would be tried: the objects at hand may bar some of its atoms, or make some arguments equal. */
function firstUntried(
  draft: Draft,
  space: VersionSpace,
  predictions: readonly PredictedPrecondition[],
): PredictedPrecondition | undefined {
  return predictions.find((one) => {
    const grounding = draft.cast(space, space.aliasing(one.literals).args, 0.5, restrictedIn(space, one));
    // The next query may have objects for it.
    if (!grounding) return draft.plan.length > 0;
    return valuesOf(space, one, grounding.pattern, barredGroups(draft, grounding));
  });
}

/**
 * One action's negative conditions hint at another's, so the search spends more on the small actions. Those of one size
 * are often variants of each other. They take long turns, since the first success may spare the others their search.
 */
export function inSearchOrder(subjects: readonly Subject[]): Subject[] {
  const mostFailures = new Map<number, number>();
  for (const { candidates, failures } of subjects.map(({ space }) => space))
    mostFailures.set(candidates.count, Math.max(failures, mostFailures.get(candidates.count) ?? 0));
  const effort = ({ candidates: { count } }: VersionSpace): number => count * ((mostFailures.get(count) ?? 0) + 8);
  const turn = ({ failures }: VersionSpace): number => Math.floor(failures / TURN);
  return subjects.toSorted(
    ({ space: a }, { space: b }) => effort(a) - effort(b) || turn(a) - turn(b) || b.failures - a.failures,
  );
}

/** Adds a step of an action that has not succeeded yet, if one fits. */
export function attemptFirstSuccess(draft: Draft, subject: Subject, rules: PackingRules, random: Random): boolean {
  const { space, chances, booking } = subject;
  const { failures, candidates } = space;
  const alone = draft.plan.length === 0;
  const blocked = space.sharedAtoms.some((atom) => draft.cells.get(atom)?.watched);
  if (blocked || (failures === WITH_BYSTANDERS && !alone)) return false;
  const prediction = predictionOf(draft, subject);
  const expected = prediction ?? (failures === space.tracedFailures ? ALL_TRUE : undefined);
  let begun: FirstSuccessSearch | undefined;
  const search = (): FirstSuccessSearch => {
    begun ??= new FirstSuccessSearch(space, chances, rules.problems ?? [], random);
    return begun;
  };
  const attempts = rules.bindings * (candidates.restricted.length > 0 && alone ? SUBTYPE_DRAWS : 1);
  for (let attempt = 0; attempt < attempts; attempt++) {
    const guess = expected ?? (attempt === 0 ? firstUntried(draft, space, search().guesses()) : undefined);
    const leaders = guess
      ? space.aliasing(guess.literals).args
      : attempt < 2
        ? search().bestArguments()
        : search().anyArguments();
    // Few actions need a subtype, and its objects may be scarce, so a guess takes any unless it names one.
    const grounding = draft.cast(space, leaders, 0.5 + attempt, guess ? restrictedIn(space, guess) : search().wanted());
    const barred = grounding ? barredGroups(draft, grounding) : [];
    const crowded = grounding && failures === WITH_BYSTANDERS && crowd(draft, grounding, random);
    const values = crowded
      ? Int8Array.from(grounding.atoms, (_, group) => Number(!barred.includes(group)))
      : grounding &&
        ((guess && valuesOf(space, guess, grounding.pattern, barred)) ?? search().values(grounding.pattern, barred));
    const clashes = (atom: number, group: number): boolean => {
      const cell = draft.cells.get(atom);
      return cell !== undefined && (cell.watched || cell.value !== values?.[group]);
    };
    if (grounding && values && !grounding.atoms.some(clashes)) {
      draft.add(grounding, values, failures > 0 && !prediction ? 1 : FIRST_TRY_RISK);
      for (const literal of prediction?.effects ?? []) {
        const cell = draft.cells.get(grounding.atoms[grounding.pattern.groupOf[candidateOf(literal)]]);
        if (cell?.watched) cell.value = signOf(literal);
      }
      booking.experiments.add("first success");
      return true;
    }
    if (!alone && (failures > 0 || draft.allocator.room >= candidates.distinct.args.length)) break;
  }
  return false;
}
