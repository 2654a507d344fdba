/** Follows a plan through all the models within some bounds at once, to find the open claims that it depends on. */
import {
  atomKey,
  EQUALS,
  isVariable,
  type Literal,
  literalOf,
  literalText,
  type Step,
  substitute,
} from "../../core/atom.js";
import type { Problem } from "../../core/domain.js";
import { bindingsOf } from "../../core/property.js";
import { holds } from "../../core/semantics.js";
import { objectsOfType } from "../../core/types.js";
import { bind, type Vocabulary } from "../../core/vocabulary.js";
import type { OpenClaim } from "../../formats/verification.js";
import { statesAlong } from "../../planning/index.js";
import type { Pattern } from "../../planning/verify/index.js";
import type { OpenAction } from "./knowledge.js";
import { Optimistic, openEffects } from "./optimistic.js";

/** `weight` is the chance that the claim turns out so that the plan is no counterexample. */
export interface WeighedClaim extends OpenClaim {
  readonly weight: number;
}

type Binding = ReadonlyMap<string, string>;

/** The state if no open effect happens, which is the likeliest case for each. */
class Walk {
  readonly state: Set<string>;

  constructor({ init }: Problem) {
    this.state = new Set(init.map(atomKey));
  }

  violated({ doubts }: OpenAction, binding: Binding): OpenAction["doubts"] {
    return doubts.filter(({ literal: { atom, positive } }) => {
      const ground = substitute(atom, binding);
      return (ground[0] === EQUALS ? ground[1] === ground[2] : this.state.has(atomKey(ground))) !== positive;
    });
  }

  /** The chance that no open precondition stops the step. */
  chance(action: OpenAction, binding: Binding): number {
    return this.violated(action, binding).reduce((product, { chance }) => product * (1 - chance), 1);
  }

  advance({ certainEffects }: OpenAction, binding: Binding): void {
    const key = ({ atom }: Literal): string => atomKey(substitute(atom, binding));
    for (const effect of certainEffects) if (!effect.positive) this.state.delete(key(effect));
    for (const effect of certainEffects) if (effect.positive) this.state.add(key(effect));
  }
}

/** A plan of the optimistic domain, with objects for the parameters that it left out, under which it may well run. */
export function completed(plan: readonly Step[], optimistic: Optimistic, problem: Problem): Step[] {
  const walk = new Walk(problem);
  return plan.map((step) => {
    const { action, binding } = optimistic.original(step);
    const free = action.parameters
      .filter(({ name }) => !binding.has(name))
      .map(({ name, type }) => ({ name, objects: objectsOfType(optimistic.domain.types, problem.objects, type) }));
    for (const { name, objects } of free) binding.set(name, objects[0]);
    for (const { name, objects } of [...free, ...free]) {
      const chances = objects.map((object) => walk.chance(action, binding.set(name, object)));
      binding.set(name, objects[chances.indexOf(chances.reduce((most, one) => Math.max(most, one)))]);
    }
    walk.advance(action, binding);
    return [action.name, ...action.parameters.map(({ name }) => binding.get(name) as string)];
  });
}

/** The open preconditions that the steps of a plan violate, the likeliest first. */
export function doubtsAlong(plan: readonly Step[], bounds: readonly OpenAction[], problem: Problem): WeighedClaim[] {
  const walk = new Walk(problem);
  const claims = new Map<string, WeighedClaim>();
  for (const [capability, ...args] of plan) {
    const action = bounds.find(({ name }) => name === capability) as OpenAction;
    const binding = bind(action, args);
    for (const doubt of walk.violated(action, binding)) {
      const literal = literalText(doubt.literal);
      claims.set(`${capability} ${literal}`, { capability, part: "precondition", literal, weight: doubt.chance });
    }
    walk.advance(action, binding);
  }
  return [...claims.values()].sort((a, b) => b.weight - a.weight);
}

/** The chance that no open precondition stops a plan. */
export function chanceToRun(plan: readonly Step[], bounds: readonly OpenAction[], problem: Problem): number {
  return doubtsAlong(plan, bounds, problem).reduce((product, { weight }) => product * (1 - weight), 1);
}

/** The initial state and that after each step, if the plan runs and no open effect happens. */
export function expectedStates(plan: readonly Step[], bounds: readonly OpenAction[], problem: Problem): Set<string>[] {
  const walk = new Walk(problem);
  const states = [new Set(walk.state)];
  for (const [name, ...args] of plan) {
    const action = bounds.find((one) => one.name === name) as OpenAction;
    walk.advance(action, bind(action, args));
    states.push(new Set(walk.state));
  }
  return states;
}

/** A precondition this likely is expected to be proved. */
export const EXPECTED = 0.5;

/**
 * Of the expected preconditions, puts first those about an object that matters already. One about others only, such as a
 * counter, stops only this plan, and makes all that can change those objects matter too.
 */
export function nearestFirst(claims: readonly WeighedClaim[], { domain }: Optimistic): WeighedClaim[] {
  const isNear = ({ capability, literal, weight }: WeighedClaim): boolean => {
    const kept = domain.actions.find(({ name }) => name === capability)?.parameters ?? [];
    return (
      weight >= EXPECTED &&
      literalOf(literal)
        .atom.filter(isVariable)
        .some((term) => kept.some(({ name }) => name === term))
    );
  };
  return claims.toSorted((a, b) => Number(isNear(b)) - Number(isNear(a)));
}

export interface Question {
  readonly vocabulary: Vocabulary;
  readonly bounds: readonly OpenAction[];
  readonly problem: Problem;
  readonly patterns: readonly Pattern[];
}

/** Open effects without which a plan is no counterexample. None of them can be left out. */
export function effectsNeeded(
  plan: readonly Step[],
  question: Question,
  relevant: ReadonlySet<string>,
): WeighedClaim[] {
  let bounds = question.bounds.filter(({ name }) => plan.some(([action]) => action === name));
  const needed: WeighedClaim[] = [];
  for (const [at, action] of [...bounds.entries()]) {
    for (const effect of openEffects(action).filter(({ atom }) => relevant.has(atom[0]))) {
      const possibleEffects = bounds[at].possibleEffects.filter((other) => other !== effect);
      const without = bounds.with(at, { ...action, possibleEffects });
      if (mayBreak(plan, { ...question, bounds: without })) bounds = without;
      else needed.push({ capability: action.name, part: "effect", literal: literalText(effect), weight: 1 });
    }
  }
  return needed;
}

/** Whether the plan is a counterexample in the optimistic domain. */
export function mayBreak(plan: readonly Step[], { vocabulary, bounds, problem, patterns }: Question): boolean {
  const optimistic = new Optimistic(vocabulary, bounds, problem, patterns, true);
  const { domain } = optimistic;
  // A step whose action is left out changes nothing that matters.
  const steps = plan.flatMap(([name, ...args]) => {
    const binding = bind(bounds.find((one) => one.name === name) as OpenAction, args);
    const kept = domain.actions.find((one) => one.name === name)?.parameters;
    return kept ? [[name, ...kept.map((parameter) => binding.get(parameter.name) as string)]] : [];
  });
  const states = Array.from(statesAlong(domain, optimistic.problem, steps), (state) => new Set(state));
  const world = { types: domain.types, objects: problem.objects };
  return patterns.some((pattern) => {
    const { variables, stages, meanwhile } = optimistic.pattern(pattern);
    for (const binding of bindingsOf(world, variables)) {
      let stage = 0;
      for (const state of states) {
        while (stage < stages.length && holds({ ...world, state }, stages[stage], binding)) stage++;
        if (stage === stages.length) return true;
        if (meanwhile && !holds({ ...world, state }, meanwhile, binding)) break;
      }
    }
    return false;
  });
}

/** All the open claims of the actions that may change these predicates, for a question that no one plan settles. */
export function claimsAbout(relevant: ReadonlySet<string>, bounds: readonly OpenAction[]): WeighedClaim[] {
  const matters = ({ atom }: Literal): boolean => relevant.has(atom[0]);
  const claims = bounds
    .filter(({ possibleEffects }) => possibleEffects.some(matters))
    .flatMap((action) => {
      const claim = (part: OpenClaim["part"], literal: Literal, weight: number): WeighedClaim => ({
        capability: action.name,
        part,
        literal: literalText(literal),
        weight,
      });
      const effects = openEffects(action).filter(matters);
      return [
        ...effects.map((effect) => claim("effect", effect, 0.5)),
        ...action.doubts.map(({ literal, chance }) => claim("precondition", literal, chance)),
      ];
    });
  return claims.sort((a, b) => b.weight - a.weight);
}
