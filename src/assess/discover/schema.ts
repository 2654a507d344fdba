/** Action schemas in numbers, and the arguments with which one accounts for a move. */

import { changesOf } from "../../lifted/action.js";
import { type LiftedLiteral, literalHolds } from "../../lifted/formula.js";
import { Matcher } from "../../lifted/matcher.js";
import { type Binding, objectOf, UNBOUND } from "../../lifted/problem-instance.js";
import type { State } from "../../lifted/state.js";
import type { Move } from "./transitions.js";

export interface Schema {
  readonly types: readonly string[];
  /** How many of the parameters, the first ones, occur in the effect. The others serve the precondition. */
  readonly core: number;
  readonly effect: readonly LiftedLiteral[];
}

export interface Grounding {
  readonly state: State;
  readonly args: Binding;
}

/** Bounds the work on a change with many symmetries. */
const MAX_ALIGNMENTS = 24;

export function literalKey({ predicate, terms, positive }: LiftedLiteral): string {
  return `${positive ? "+" : "-"}${predicate}:${terms}`;
}

export function sameAtom(one: LiftedLiteral, other: LiftedLiteral): boolean {
  return one.predicate === other.predicate && `${one.terms}` === `${other.terms}`;
}

/** At most so many, evenly spaced from the first on. */
export function spread<Item>(items: readonly Item[], most: number): Item[] {
  return items.filter((_, at) => at % Math.ceil(items.length / most) === 0);
}

/** A conjunction over a schema's parameters. It binds the first `core` of them, and those that the conditions name. */
export class SchemaMatcher extends Matcher {
  constructor(
    private readonly schema: Schema,
    readonly conditions: readonly LiftedLiteral[],
  ) {
    const named = conditions.flatMap(({ terms }) => terms).filter((term) => term >= 0);
    super(schema.types, [...new Set([...Array(schema.core).keys(), ...named])], conditions);
  }

  /** Arguments that meet the conditions before a move, and with which the effect is that move. */
  explain(move: Move): Binding | undefined {
    for (const given of alignments(this.schema, move)) {
      const args = this.first(move.before, given, (full) => produces(this.schema.effect, move, full));
      if (args) return this.schema.types.map((_, at) => args[at] ?? UNBOUND);
    }
    return undefined;
  }
}

export function produces(effect: readonly LiftedLiteral[], move: Move, args: Binding): boolean {
  const changes = changesOf(effect, move.before, args);
  return (
    changes.length === move.changes.length && changes.every(({ fact, positive }) => move.after.has(fact) === positive)
  );
}

/** The ways to read each change of a move as one of the effects. An effect that changed nothing binds nothing. */
export function alignments({ effect, core }: Omit<Schema, "types">, { changes }: Move): Binding[] {
  if (changes.length > effect.length) return [];
  const options = changes.map(({ fact, positive }) =>
    effect.filter((one) => one.predicate === fact.predicate && one.positive === positive),
  );
  const found: Binding[] = [];
  const extend = (at: number, args: Binding): void => {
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

/** How a step shows the effect: which parts of it hold already, and which of its objects are the same. */
export function formOf({ effect, core }: Schema, { state, args }: Grounding): string {
  const held = effect.map((one) => Number(literalHolds(one, state, args)));
  return `${held.join("")} ${args.slice(0, core).map((object) => args.indexOf(object))}`;
}

export function objectsKnown({ terms }: LiftedLiteral, args: Binding): boolean {
  return terms.every((term) => (objectOf(term, args) ?? UNBOUND) !== UNBOUND);
}
