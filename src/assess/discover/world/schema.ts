/** Lifted steps in numbers: a term is a parameter's position, or `~constant`. */
import { type Change, type Fact, objectOf, type State } from "./level.js";
import type { Move } from "./log.js";

export const EQUALITY = -1;
export const UNBOUND = -1;

export interface Condition {
  readonly predicate: number;
  readonly terms: readonly number[];
  readonly positive: boolean;
}

/** An object for each parameter, or `UNBOUND`. */
export type Args = readonly number[];

export interface Schema {
  readonly types: readonly string[];
  /** How many of the parameters, the first ones, occur in the effect. The others serve the precondition. */
  readonly core: number;
  readonly effect: readonly Condition[];
}

export interface Grounding {
  readonly state: State;
  readonly args: Args;
}

/** Bounds the work on a change with many symmetries. */
const MAX_ALIGNMENTS = 24;

export function conditionKey({ predicate, terms, positive }: Condition): string {
  return `${positive ? "+" : "-"}${predicate}:${terms}`;
}

export function holds({ predicate, terms, positive }: Condition, state: State, args: Args): boolean {
  if (predicate === EQUALITY) return (objectOf(terms[0], args) === objectOf(terms[1], args)) === positive;
  return state.has(state.level.find(predicate, terms, args)) === positive;
}

/** What a step changes. An atom both deleted and added ends up true. */
export function changesOf(effect: readonly Condition[], { state, args }: Grounding): Change[] {
  const outcome = new Map<Fact, boolean>();
  for (const { predicate, terms, positive } of effect) {
    const found = state.level.find(predicate, terms, args);
    const fact =
      found ??
      (positive &&
        state.level.intern(
          predicate,
          terms.map((term) => objectOf(term, args)),
        ));
    if (fact && (positive || !outcome.has(fact))) outcome.set(fact, positive);
  }
  const changes: Change[] = [];
  for (const [fact, positive] of outcome) if (state.has(fact) !== positive) changes.push({ fact, positive });
  return changes;
}

export function produces(effect: readonly Condition[], move: Move, args: Args): boolean {
  const changes = changesOf(effect, { state: move.before, args });
  return (
    changes.length === move.changes.length && changes.every(({ fact, positive }) => move.after.has(fact) === positive)
  );
}

/** The ways to read each change of a move as one of the effects. An effect that changed nothing binds nothing. */
export function alignments({ effect, core }: Omit<Schema, "types">, { changes }: Move): Args[] {
  if (changes.length > effect.length) return [];
  const options = changes.map(({ fact, positive }) =>
    effect.filter((one) => one.predicate === fact.predicate && one.positive === positive),
  );
  const found: Args[] = [];
  const extend = (at: number, args: Args): void => {
    if (at === changes.length) found.push(args);
    for (const { terms } of options[at] ?? []) {
      const next = [...args];
      const fits = changes[at].fact.objects.every((object, position) => {
        if (next[terms[position]] === UNBOUND) next[terms[position]] = object;
        return objectOf(terms[position], next) === object;
      });
      if (fits && found.length < MAX_ALIGNMENTS) extend(at + 1, next);
    }
  };
  if (options.every(({ length }) => length > 0)) extend(0, new Array<number>(core).fill(UNBOUND));
  return found;
}

export function objectsKnown({ terms }: Condition, args: Args): boolean {
  return terms.every((term) => objectOf(term, args) !== UNBOUND);
}
