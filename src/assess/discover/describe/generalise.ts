/** The most specific precondition of some moves: every literal that held before each of them. */
import { EQUALITY, type LiftedLiteral, literalHolds } from "../../../lifted/formula.js";
import type { Binding } from "../../../lifted/problem-instance.js";
import { type Grounding, literalKey, type Schema, SchemaMatcher } from "../schema.js";
import type { Move } from "../transitions.js";
import type { Group } from "./groups.js";
import type { Language } from "./language.js";

export interface Example extends Grounding {
  readonly move: Move;
}

/** A move, and the arguments that it may have had. */
export interface Reading {
  readonly move: Move;
  readonly options: readonly Binding[];
}

export interface Hypothesis extends Schema {
  readonly group: Group;
  readonly examples: readonly Example[];
  /** The most telling literals first. */
  readonly precondition: readonly LiftedLiteral[];
  readonly matcher: SchemaMatcher;
  /** Equal for hypotheses that say the same. */
  readonly key: string;
}

/** How many readings of the first move are tried as the pattern for the others. */
const STARTS = 8;

export function generalise(language: Language, group: Group, examples: readonly Example[]): Hypothesis {
  const { core, effect } = group;
  const types = language.typesOf(examples);
  const deleted = new Set(effect.filter((one) => !one.positive).map((one) => literalKey({ ...one, positive: true })));
  // Fewer parameters first, and then the positive: that is the order in which equivalent literals are preferred.
  const rank = (condition: LiftedLiteral): number => {
    if (deleted.has(literalKey(condition))) return 0;
    const kind = condition.positive ? 1 : condition.predicate === EQUALITY ? 3 : 2;
    const last = Math.max(-1, ...condition.terms);
    return last < core ? kind : 100 * kind + last;
  };
  const precondition = examples
    .reduce(common, language.conditions(types))
    .map((condition) => ({ condition, rank: rank(condition) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ condition }) => condition);
  const schema = { types, core, effect };
  const key = `${group.id} ${types} ${precondition.map(literalKey).join(" ")}`;
  return { ...schema, group, examples, precondition, matcher: new SchemaMatcher(schema, precondition), key };
}

/** Picks one reading of each move, so that as much as possible holds in all. Greedy, the least ambiguous move first. */
export function agree(language: Language, readings: readonly Reading[]): Example[] {
  const example = (move: Move, args: Binding): Example => ({ move, state: move.before, args });
  if (readings.every(({ options }) => options.length === 1))
    return readings.map(({ move, options }) => example(move, options[0]));
  const all = readings.flatMap(({ move, options }) => options.map((args) => example(move, args)));
  const conditions = language.conditions(language.typesOf(all));
  const [first, ...rest] = readings.toSorted((a, b) => a.options.length - b.options.length);
  const outcomes = first.options.slice(0, STARTS).map((start) => {
    const chosen = new Map([[first.move, start]]);
    let kept = common(conditions, example(first.move, start));
    for (const { move, options } of rest) {
      // Most moves refute nothing, and then the other readings need no look.
      const perfect = options.find((args) => kept.every((one) => literalHolds(one, move.before, args)));
      const best = perfect
        ? { args: perfect, kept }
        : fullest(options.map((args) => ({ args, kept: common(kept, example(move, args)) })));
      chosen.set(move, best.args);
      kept = best.kept;
    }
    return { chosen, kept };
  });
  const { chosen } = fullest(outcomes);
  return readings.map(({ move }) => example(move, chosen.get(move) as Binding));
}

function common(conditions: readonly LiftedLiteral[], { state, args }: Grounding): readonly LiftedLiteral[] {
  return conditions.filter((condition) => literalHolds(condition, state, args));
}

/** Most atoms are false, so a true one that two moves share says far more than a false one. */
function fullest<Choice extends { readonly kept: readonly LiftedLiteral[] }>(choices: readonly Choice[]): Choice {
  const scores = choices.map(({ kept }) => kept.reduce((sum, { positive }) => sum + (positive ? 1000 : 1), 0));
  return choices[scores.indexOf(Math.max(...scores))];
}
