/**
 * Tests steps that a capability allows. A miss among them shows that it lacks a parameter, is several capabilities
 * with one effect, or depends on something that the vocabulary cannot say. First comes a step that the agent has taken
 * before. Then come those that break what has been true of every example.
 */

import { pick, type Random } from "../../../core/random.js";
import { changesOf } from "../../../lifted/action.js";
import type { State } from "../../../lifted/state.js";
import type { Language } from "../describe/language.js";
import type { Finding } from "../describe/theory.js";
import { formOf, type Grounding, spread } from "../schema.js";
import type { Move, Transitions } from "../transitions.js";
import { Conjectures, type Context } from "./conjectures.js";

/** Of new steps, for one capability. */
const FEWEST = 2;
/**
 * The kinds of conjecture, the likeliest to be true first. `byForm` draws them from the examples that show the effect
 * in the same way as the step. A kind is tested only until the capability has passed `most` new steps in all.
 */
const STAGES = [
  { kind: "single", byForm: false, most: 20 },
  { kind: "single", byForm: true, most: 20 },
  { kind: "either", byForm: false, most: 8 },
  { kind: "either", byForm: true, most: 12 },
  { kind: "joint", byForm: false, most: 5 },
] as const;
/** More steps are allowed for each prediction of the run that proved wrong, and for each further form. */
const PER_MISTAKE = 6;
const PER_FORM = 4;
const MOST_ADDED = 40;
const MAX_REFUSALS = 4;
const SAMPLES = 600;
const MAX_IN_STATE = 200;
const SAMPLES_IN_STATE = 4;

interface Described extends Grounding {
  readonly context: Context;
  readonly form: string;
}

/** `mistakes` counts the predictions of any capability that the agent has missed. */
export function predictions(
  finding: Finding,
  language: Language,
  transitions: Transitions,
  states: readonly State[],
  mistakes: number,
  random: Random,
): Move[] {
  const { hypothesis } = finding;
  const { effect, examples, matcher } = hypothesis;
  const asked = new Set(transitions.attempts.map(({ move }) => move));
  const own = transitions.attempts.flatMap((attempt) => {
    const args = matcher.explain(attempt.move);
    return args ? { ...attempt, state: attempt.move.before, args } : [];
  });
  const repeats = own.filter(({ repeated }) => repeated).length;
  const unasked = examples.filter(({ move }) => !asked.has(move));
  const again = repeats < (mistakes > 0 ? 2 : 1) && unasked.length > 0 ? [pick(random, unasked).move] : [];
  const refusals = own.filter(({ outcome }) => outcome === "refused").length;
  const fresh = own.filter(({ repeated, outcome }) => !repeated && outcome === "direct").length;
  const forms = new Set(examples.map((step) => formOf(hypothesis, step)));
  const added = Math.min(MOST_ADDED, PER_MISTAKE * mistakes + PER_FORM * (forms.size - 1));
  const stages = STAGES.filter(({ most }) => fresh < most + added);
  if (stages.length === 0 || refusals >= MAX_REFUSALS) return again;

  const conjectures = new Conjectures(finding, language);
  const described = (step: Grounding): Described => ({
    ...step,
    context: conjectures.context(step),
    form: formOf(hypothesis, step),
  });
  // A step that another capability was credited with breaks a conjecture just as well, and a refused one is given up.
  const known = [...spread(examples, SAMPLES), ...own].map(described);
  const steps = sampled(finding, states, random).map(described);
  for (const { form } of steps) forms.add(form);
  const firstNew = (some: readonly Grounding[]): Move | undefined => {
    for (const { state, args } of some) {
      const move = transitions.move(state, state.with(changesOf(effect, state, args)));
      if (!asked.has(move) && !transitions.taken.has(move)) return move;
    }
    return undefined;
  };
  for (const { kind, byForm } of stages) {
    if (byForm && forms.size === 1) continue;
    const scored = [...(byForm ? forms : [undefined])].flatMap((form) => {
      const [alike, some] = [known, steps].map((all) => all.filter((one) => !byForm || one.form === form));
      if (some.length === 0) return [];
      const breaks = conjectures[kind](alike.map(({ context }) => context));
      return some.map((step) => ({ ...step, score: breaks(step.context) })).filter(({ score }) => score > 0);
    });
    const move = firstNew(scored.sort((a, b) => b.score - a.score));
    if (move) return [...again, move];
  }
  const any = fresh < FEWEST && firstNew(steps);
  return any ? [...again, any] : again;
}

/** Steps that the capability allows and that change something: one for each state, and more if the states are few. */
export function sampled({ hypothesis, reduced }: Finding, states: readonly State[], random: Random): Grounding[] {
  const { core, effect, matcher } = hypothesis;
  const steps: Grounding[] = [];
  const spare: Grounding[] = [];
  const take = ({ state, args: given }: Grounding): void => {
    const args = changesOf(effect, state, given).length > 0 ? matcher.first(state, given) : undefined;
    if (args) steps.push({ state, args });
  };
  for (const state of states) {
    if (steps.length === SAMPLES) break;
    const choices = reduced.matcher.all(state, [], MAX_IN_STATE);
    for (let count = 0; count < SAMPLES_IN_STATE && choices.length > 0; count++) {
      const [args] = choices.splice(Math.floor(random() * choices.length), 1);
      const step = { state, args: args.slice(0, core) };
      if (count === 0) take(step);
      else spare.push(step);
    }
  }
  for (const step of spare) if (steps.length < SAMPLES) take(step);
  return steps;
}
