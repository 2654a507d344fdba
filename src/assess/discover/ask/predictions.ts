/**
 * Tests steps that a capability allows. A miss among them shows that it lacks a parameter, is several capabilities
 * with one effect, or depends on something that the vocabulary cannot say. First come steps that the agent has taken
 * before. Then come those in contexts unlike any example, such as two cells that no atom relates.
 */

import { pick, type Random } from "../../../core/random.js";
import { changesOf } from "../../../lifted/action.js";
import { literalHolds } from "../../../lifted/formula.js";
import type { Binding } from "../../../lifted/problem-instance.js";
import type { State } from "../../../lifted/state.js";
import type { Language } from "../describe/language.js";
import type { Finding } from "../describe/theory.js";
import type { Grounding } from "../schema.js";
import type { Move, Transitions } from "../transitions.js";

/** For one capability: steps asked for again; and new steps at least, while their traits combine anew, and at most. */
const REPEATS = 2;
const FEWEST = 3;
const COMBINATIONS = 6;
const MOST = 20;
const MAX_REFUSALS = 4;
const SAMPLES = 600;
const MAX_IN_STATE = 200;

export function predictions(
  finding: Finding,
  language: Language,
  transitions: Transitions,
  states: readonly State[],
  random: Random,
): Move[] {
  const { hypothesis, reduced } = finding;
  const { core, effect, examples, matcher } = hypothesis;
  const asked = new Set(transitions.attempts.map(({ move }) => move));
  const own = transitions.attempts.filter(({ move }) => matcher.explain(move));
  const repeats = own.filter(({ repeated }) => repeated).length;
  const unasked = examples.filter(({ move }) => !asked.has(move));
  const again = repeats < REPEATS && unasked.length > 0 ? [pick(random, unasked).move] : [];
  const refused = own.filter(({ outcome }) => outcome === "refused");
  const fresh = own.filter(({ repeated, outcome }) => !repeated && outcome === "direct").length;
  if (fresh >= MOST || refused.length >= MAX_REFUSALS) return again;

  const traitsOf = traits(finding, language);
  const tried = refused.map(({ move }) => ({ state: move.before, args: matcher.explain(move) as Binding }));
  const familiar = new Set(
    [...examples.slice(0, SAMPLES), ...examples.slice(SAMPLES).filter(({ move }) => asked.has(move)), ...tried].flatMap(
      traitsOf,
    ),
  );
  const samples: { readonly step: Grounding; readonly novelty: number }[] = [];
  for (const state of states) {
    const choices: Binding[] = [];
    reduced.matcher.each(state, [], (args) => choices.push([...args]) === MAX_IN_STATE);
    const args = choices.length > 0 ? matcher.first(state, pick(random, choices).slice(0, core)) : undefined;
    if (!args) continue;
    const [whole, ...parts] = traitsOf({ state, args }).map((trait) => Number(!familiar.has(trait)));
    const novelty = parts.reduce((sum, one) => sum + one, whole / 2);
    if (samples.push({ step: { state, args }, novelty }) === SAMPLES) break;
  }
  for (const { step, novelty } of samples.sort((a, b) => b.novelty - a.novelty)) {
    if (novelty < 1 && fresh >= (novelty > 0 ? COMBINATIONS : FEWEST)) break;
    const move = transitions.move(step.state, step.state.with(changesOf(effect, step.state, step.args)));
    if (move.changes.length > 0 && !asked.has(move) && !transitions.taken.has(move)) return [...again, move];
  }
  return again;
}

/** What holds of all the parameters in use; then of each set of them, and how each is tied to other objects. */
function traits({ hypothesis, reduced }: Finding, language: Language): (step: Grounding) => string[] {
  const { core, types } = hypothesis;
  const named = new Set(reduced.matcher.conditions.flatMap(({ terms }) => terms));
  const parameters = [...types.keys()].filter((at) => at < core || named.has(at));
  const atoms = language
    .conditions(types)
    .filter(({ positive, terms }) => positive && terms.every((term) => term < 0 || parameters.includes(term)))
    .map((condition) => ({
      condition,
      scope: [...new Set(condition.terms.filter((term) => term >= 0))].sort().join(),
    }));
  const { predicates } = language.vocabulary;
  return ({ state, args }) => {
    const { instance } = state;
    const profiles = new Map<string, string>();
    for (const { condition, scope } of atoms)
      profiles.set(scope, `${profiles.get(scope) ?? `${scope}=`}${Number(literalHolds(condition, state, args))}`);
    const own = parameters.map((at) => args[at]);
    const kinds = parameters.map((at) => instance.typeOf(args[at])).join();
    const ties = predicates.flatMap(({ parameters: places }, predicate) => [
      `${predicate} ${state.factsOf(predicate).some((fact) => fact.objects.some((one) => !own.includes(one)))}`,
      `${predicate} any ${state.factsOf(predicate).length > 0}`,
      ...(places.length < 2 ? [] : places).map(
        (_, place) =>
          `${predicate}.${place} ${parameters.map((at) => Number(instance.factsWith(predicate, place, args[at]).some((fact) => state.has(fact))))}`,
      ),
    ]);
    return [[kinds, ...profiles.values()].join(" "), kinds, ...profiles.values(), ...ties];
  };
}
