/**
 * Tests whether a capability is only a special case of a larger one, which no near miss can show. The larger one may
 * have one more effect, or take objects of a wider type. One miss is enough to dismiss each such extension.
 */
import { isA } from "../../../core/types.js";
import type { Vocabulary } from "../../../core/vocabulary.js";
import { changesOf } from "../../../lifted/action.js";
import { EQUALITY, type LiftedLiteral, literalHolds } from "../../../lifted/formula.js";
import type { State } from "../../../lifted/state.js";
import { type Finding, predicts } from "../describe/theory.js";
import { type Grounding, objectsKnown, produces, type Schema, SchemaMatcher, sameAtom } from "../schema.js";
import type { Attempt, Move, Transitions } from "../transitions.js";

/** If demonstrations passed through so many states that offered such a step, they would have shown it. */
const CHANCES = 30;
const MAX_EXAMINED = 200;
const MAX_IN_STATE = 16;

interface Extension extends Schema {
  readonly conditions: readonly LiftedLiteral[];
}

/** `mayChange` says which predicates a further effect can have. */
export function extensions(
  finding: Finding,
  all: readonly Finding[],
  transitions: Transitions,
  states: readonly State[],
  mayChange: (predicate: number) => boolean,
): Move[] {
  const { hypothesis, reduced } = finding;
  const violated = ({ state, args }: Grounding): number =>
    hypothesis.precondition.filter((one) => objectsKnown(one, args) && !literalHolds(one, state, args)).length;
  const candidates = [...furtherEffects(finding, mayChange), ...widerTypes(finding, transitions.vocabulary)];
  return candidates.flatMap((extension): Move[] => {
    const { effect, core, conditions } = extension;
    const matcher = new SchemaMatcher(extension, conditions);
    const isNew = ({ state, args }: Grounding): boolean =>
      effect.length > hypothesis.effect.length || !reduced.matcher.holds(state, args.slice(0, core));
    const stepsIn = (state: State): Grounding[] =>
      matcher
        .all(state, [], MAX_IN_STATE)
        .map((args) => ({ state, args }))
        .filter(isNew);
    const dismisses = ({ move, outcome }: Attempt): boolean =>
      outcome !== "direct" && stepsIn(move.before).some(({ args }) => produces(effect, move, args));
    let chances = 0;
    const isCommon = (state: State): boolean => stepsIn(state).length > 0 && ++chances === CHANCES;
    if (transitions.attempts.some(dismisses) || [...transitions.demonstrated].some(isCommon)) return [];
    const steps: Grounding[] = [];
    for (const state of states) if (steps.push(...stepsIn(state)) >= MAX_EXAMINED) break;
    const ranked = steps.map((step) => ({ ...step, count: violated(step) })).sort((a, b) => a.count - b.count);
    for (const { state, args } of ranked) {
      const move = transitions.move(state, state.with(changesOf(effect, state, args)));
      if (move.changes.length > 0 && !transitions.taken.has(move) && !predicts(all, move)) return [move];
    }
    return [];
  });
}

/**
 * A literal that held before every step may be an effect and no precondition. The near miss without it was then missed
 * only because its target lacked the literal too.
 */
function furtherEffects({ hypothesis, reduced }: Finding, mayChange: (predicate: number) => boolean): Extension[] {
  const { types, core, effect } = hypothesis;
  const { conditions } = reduced.matcher;
  const opposite = (one: LiftedLiteral): LiftedLiteral => ({ ...one, positive: !one.positive });
  return conditions
    .filter(
      (one) => one.predicate !== EQUALITY && mayChange(one.predicate) && !effect.some((other) => sameAtom(one, other)),
    )
    .map((condition) => ({
      types,
      core,
      effect: [...effect, condition],
      // Every effect must show, or the step could be another capability's.
      conditions: [...conditions.filter((one) => one !== condition), ...[...effect, condition].map(opposite)],
    }));
}

/** A parameter has the narrowest type that its objects had. Its predicates may well take a wider one. */
function widerTypes({ hypothesis, reduced }: Finding, { types: parents, predicates }: Vocabulary): Extension[] {
  const { types, core, effect } = hypothesis;
  const { conditions } = reduced.matcher;
  return types.flatMap((type, at) => {
    const declared = [...effect, ...conditions].flatMap(({ predicate, terms }) =>
      predicate === EQUALITY
        ? []
        : predicates[predicate].parameters.filter((_, place) => terms[place] === at).map((one) => one.type),
    );
    const widest = declared.find((one) => declared.every((other) => isA(parents, one, other)));
    return widest === undefined || isA(parents, widest, type)
      ? []
      : { types: types.with(at, widest), core, effect, conditions };
  });
}
