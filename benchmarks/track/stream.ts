/** The tutorial's simulated expert: a model that changes six times, with the plans and the test after each change. */
import { Features, FORBIDS, ROLES } from "../../src/assess/track/features.js";
import { Walker } from "../../src/assess/track/questions/walk.js";
import { type Atom, atomKey, atomOfKey, EQUALS, type Step, substitute } from "../../src/core/atom.js";
import type { Action, Problem } from "../../src/core/domain.js";
import { type ActionModel, domainOf, type Model, modelOf } from "../../src/core/model.js";
import { normalForm } from "../../src/core/normal-form.js";
import { pick, type Random, seeded } from "../../src/core/random.js";
import { apply } from "../../src/core/semantics.js";
import { bind } from "../../src/core/vocabulary.js";
import type { CompiledAction } from "../../src/lifted/action.js";
import { predicateNumber } from "../../src/lifted/problem-instance.js";
import { State } from "../../src/lifted/state.js";
import { loadSource, readDomain, readProblem } from "../../src/pddl/index.js";

export const [CHANGES, PLANS, TESTS, LENGTH] = [6, 108, 28, 10];
/** The walks in the old model that are searched for ones that the change made invalid. */
const SEARCH = 200;

export interface Task {
  readonly features: Features;
  readonly problem: Problem;
}

export interface Round {
  readonly truth: Uint8Array;
  readonly changed?: number;
  readonly plans: readonly Step[][];
  readonly tests: readonly { readonly plan: Step[]; readonly valid: boolean }[];
}

export async function loadTask(folder: string): Promise<Task> {
  const domain = readDomain(await loadSource(`${folder}/domain.pddl`));
  const problem = readProblem(await loadSource(`${folder}/problem.pddl`), domain);
  return { features: new Features(modelOf(domain, folder)), problem };
}

/** By the core semantics, which shares nothing with the filter's scoring. */
export function isValid(model: Model, { objects, init }: Problem, plan: readonly Step[]): boolean {
  const actions = new Map(domainOf(model).actions.map((action) => [action.name, action]));
  const world = { types: model.types, objects, state: new Set(init.map(atomKey)) };
  return plan.every(([name, ...args]) => {
    const action = actions.get(name);
    return action !== undefined && apply(world, action, args);
  });
}

/** An action's steps, by the age of the atoms that they need. The matcher's own order must not decide the streams. */
function ordered(action: CompiledAction, model: ActionModel, state: State, ages: ReadonlyMap<string, number>): Step[] {
  const count = (atom: Atom): number => state.factsOf(predicateNumber(state.instance.vocabulary, atom)).length;
  const needed = model.precondition.flatMap(({ atom, positive }) => (positive && atom[0] !== EQUALS ? [atom] : []));
  needed.sort((a, b) => count(a) - count(b));
  const ranked = action.precondition.all(state).map((args) => {
    const step = action.step(state, args);
    const binding = bind(model, step.slice(1));
    return { step, rank: [...needed.map((atom) => ages.get(atomKey(substitute(atom, binding))) ?? 0), ...args] };
  });
  ranked.sort((a, b) => a.rank.reduce((order, value, at) => order || value - b.rank[at], 0));
  return ranked.map(({ step }) => step);
}

/** Ten steps, each chosen uniformly among those that apply. Undefined if walk after walk meets a dead end. */
export function walks(model: Model, problem: Problem, random: Random): (tries?: number) => Step[] | undefined {
  const { actions, start } = new Walker(model, problem);
  return (tries = Infinity) => {
    for (let attempt = 0; attempt < tries; attempt++) {
      const plan: Step[] = [];
      const world = { types: model.types, objects: problem.objects, state: new Set(problem.init.map(atomKey)) };
      while (plan.length < LENGTH) {
        const state = State.of(start.instance, [...world.state].map(atomOfKey));
        const ages = new Map([...world.state].map((key, age) => [key, age]));
        const steps = actions.flatMap((action, at) => ordered(action, model.actions[at], state, ages));
        const step: Step | undefined = pick(random, steps);
        if (!step) break;
        plan.push(step);
        apply(world, actions.find(({ action }) => action.name === step[0])?.action as Action, step.slice(1));
      }
      if (plan.length === LENGTH) return plan;
    }
    return undefined;
  };
}

/** A uniform action and role gains a literal or loses one, evenly. It must alter behaviour and leave walks possible. */
function change({ features, problem }: Task, bits: Uint8Array, random: Random): number {
  for (;;) {
    const [index, role, held] = [features.actions.size, ROLES - 1, 2].map((count) => Math.floor(random() * count));
    const owner = [...features.actions.values()][index];
    const choices = owner.features.filter((feature) => {
      const inRole = feature % ROLES === role + 1 || (held && role === 0 && feature % ROLES === FORBIDS);
      return inRole && bits[feature] === held && features.literal(feature).atom[0] !== EQUALS;
    });
    if (choices.length === 0) continue;
    const feature = pick(random, choices);
    const [before, after] = [bits, bits.with(feature, 1 - held)].map((one) => features.modelOf(one));
    const [was, is] = [before, after].map((model) => JSON.stringify(normalForm(model, model.actions[index])));
    const walk = walks(after, problem, random);
    if (was !== is && [1, 2, 3].every(() => walk(5))) return feature;
  }
}

export function rounds(task: Task, seed: number, changing = true): Round[] {
  const { features, problem } = task;
  const random = seeded(`stream ${seed}`);
  let truth = features.given;
  return Array.from({ length: CHANGES }, () => {
    const oldWalk = walks(features.modelOf(truth), problem, random);
    const changed = changing ? change(task, truth, random) : undefined;
    if (changed !== undefined) truth = truth.with(changed, 1 - truth[changed]);
    const model = features.modelOf(truth);
    const walk = walks(model, problem, random) as () => Step[];
    const plans = Array.from({ length: PLANS }, () => walk());
    const invalid: Step[][] = [];
    for (let tries = 0; changing && tries < SEARCH && invalid.length < TESTS / 4; tries++) {
      const plan = oldWalk() as Step[];
      if (!isValid(model, problem, plan)) invalid.push(plan);
    }
    // The rest are near misses: a walk with one step taken from another walk, or failing that, made up.
    const walker = new Walker(model, problem);
    for (let tries = 0; invalid.length < TESTS / 2 && tries < 2000; tries++) {
      const action = pick(random, model.actions);
      const args = tries < SEARCH ? undefined : walker.arguments(action, true, random);
      const step = args ? [action.name, ...args] : pick(random, pick(random, plans));
      const plan = walk().with(Math.floor(random() * LENGTH), step);
      if (!isValid(model, problem, plan)) invalid.push(plan);
    }
    const tests = [
      ...Array.from({ length: TESTS / 2 }, () => ({ plan: walk(), valid: true })),
      ...invalid.map((plan) => ({ plan, valid: false })),
    ];
    return { truth, changed, plans, tests };
  });
}
