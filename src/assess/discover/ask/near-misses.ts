/**
 * Tests each literal of a reduced precondition by a step that meets the others and not this one. If the agent takes
 * the step, the literal is refuted. If not, it is needed, or one of the literals that were false along with it: so of
 * the steps at hand the one is chosen that violates fewest, and none whose miss an earlier one already foretells.
 */

import { changesOf } from "../../../lifted/action.js";
import { type LiftedLiteral, literalHolds } from "../../../lifted/formula.js";
import type { State } from "../../../lifted/state.js";
import type { Describer } from "../describe/describer.js";
import { type Finding, predicts } from "../describe/theory.js";
import { type Grounding, objectsKnown, spread } from "../schema.js";
import type { Move, Transitions } from "../transitions.js";
import { Conjectures } from "./conjectures.js";

/** For one literal. */
const MAX_MISSES = 4;
/** Likewise where any miss may be chance, and so foretells nothing. */
const MAX_IF_FALLIBLE = 8;
const MAX_REFUSALS = 3;
const MAX_EXAMINED = 1500;
/** Of the examples that conjectures are drawn from, and of the steps that are checked against them. */
const SAMPLES = 100;
const MAX_ALIKE = 32;
const MAX_IN_STATE = 40;
const MAX_TRIED_IN_STATE = 400;

export function nearMisses(
  finding: Finding,
  all: readonly Finding[],
  { language, groups: { fluent }, fallible }: Describer,
  transitions: Transitions,
  states: readonly State[],
): Move[] {
  const { hypothesis, reduced } = finding;
  const { core, effect, precondition, examples } = hypothesis;
  const named = new Set(reduced.matcher.conditions.flatMap(({ terms }) => terms));
  const relevant = precondition.filter(({ terms }) => terms.every((term) => term < core || named.has(term)));
  const violated = ({ state, args }: Grounding): LiftedLiteral[] =>
    relevant.filter((one) => !objectsKnown(one, args) || !literalHolds(one, state, args));
  // Joined groups may differ after all, so a miss speaks only for steps in which the same effects show.
  const varying = effect.filter((one) => examples.some(({ state, args }) => literalHolds(one, state, args)));
  const showing = ({ state, args }: Grounding): string => varying.map((one) => literalHolds(one, state, args)).join();
  const asked = new Set(transitions.attempts.map(({ move }) => move));
  const failures = transitions.attempts.filter(
    ({ move, outcome }) => outcome !== "direct" && !reduced.matcher.explain(move),
  );
  const conjectures = new Conjectures(finding, language);
  const contexts = spread(examples, SAMPLES).map((step) => conjectures.context(step));

  return reduced.matcher.conditions.flatMap((condition): Move[] => {
    const wider = reduced.without(condition);
    const rivals = fluent.has(condition.predicate) ? conjectures.rivals(condition, contexts) : [];
    const broken = (step: Grounding): number[] => {
      const context = rivals.length > 0 ? conjectures.context(step) : undefined;
      return rivals.filter((one) => context?.[one] === 0);
    };
    const earlier = failures.flatMap(({ move, outcome }) => {
      const args = wider.explain(move);
      const step = args && { state: move.before, args };
      return step
        ? [{ refused: outcome === "refused", suspects: violated(step), shown: showing(step), broken: broken(step) }]
        : [];
    });
    const refusals = earlier.filter(({ refused }) => refused).length;
    if (refusals >= MAX_REFUSALS || earlier.length - refusals >= (fallible ? MAX_IF_FALLIBLE : MAX_MISSES)) return [];
    const options = new Map<string, { readonly size: number; readonly steps: Grounding[] }>();
    let [examined, doubted] = [0, 0];
    for (const state of states) {
      let [here, tried] = [0, 0];
      wider.each(state, [], (args) => {
        if (reduced.matcher.each(state, args.slice(0, core), () => true)) return ++tried === MAX_TRIED_IN_STATE;
        const suspects = violated({ state, args });
        const shown = showing({ state, args });
        const alike = earlier.filter(
          (one) => one.shown === shown && one.suspects.every((suspect) => suspects.includes(suspect)),
        );
        // A miss that also broke a conjecture foretells nothing of a step that keeps it.
        const isOpen = alike.length > 0 && alike.every((one) => one.broken.length > 0) && doubted++ < SAMPLES;
        const own = isOpen ? broken({ state, args }) : undefined;
        const foretold = !fallible && alike.some((one) => !own || one.broken.every((other) => own.includes(other)));
        if (!foretold && changesOf(effect, state, args).length > 0) {
          const key = shown + suspects.map((suspect) => relevant.indexOf(suspect)).join();
          const option = options.get(key) ?? { size: suspects.length, steps: [] };
          if (option.steps.length < MAX_ALIKE) option.steps.push({ state, args: [...args] });
          options.set(key, option);
        }
        return ++here === MAX_IN_STATE;
      });
      examined += here;
      if (examined >= MAX_EXAMINED) break;
    }
    for (const { steps } of [...options.values()].sort((a, b) => a.size - b.size)) {
      const ranked = steps.map((step) => ({ ...step, count: broken(step).length })).sort((a, b) => a.count - b.count);
      for (const { state, args } of ranked) {
        const move = transitions.move(state, state.with(changesOf(effect, state, args)));
        // If another capability has the same result, the agent's success would say nothing about this one.
        if (!asked.has(move) && !transitions.taken.has(move) && !predicts(all, move)) return [move];
      }
    }
    return [];
  });
}
