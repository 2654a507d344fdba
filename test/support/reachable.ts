/** Agents that restrict where a query may start, and the reachable states of a small problem by brute force. */
import { type Agent, Refusal } from "../../src/agents/agent.js";
import { simulatedAgent } from "../../src/agents/simulated.js";
import { type Atom, atomKey, atomOfKey, type Step } from "../../src/core/atom.js";
import type { Domain, Problem } from "../../src/core/domain.js";
import { domainOf, type Model } from "../../src/core/model.js";
import { seeded } from "../../src/core/random.js";
import { apply } from "../../src/core/semantics.js";
import { type Objects, objectsOfType } from "../../src/core/types.js";
import type { Signature, Vocabulary } from "../../src/core/vocabulary.js";

export type Start = Pick<Problem, "objects" | "init">;
type Atoms = readonly Atom[];

const keyOf = (state: Atoms) => state.map(atomKey).sort().join();

export function groundings(signatures: readonly Signature[], { types }: Vocabulary, objects: Objects): Atom[] {
  return signatures.flatMap(({ name, parameters }) =>
    parameters.reduce<string[][]>(
      (heads, { type }) => heads.flatMap((head) => objectsOfType(types, objects, type).map((one) => [...head, one])),
      [[name]],
    ),
  );
}

export function randomProblem(model: Vocabulary, objects: Objects, seed: number | string) {
  const random = seeded(seed);
  return { name: "random", objects, init: groundings(model.predicates, model, objects).filter(() => random() < 0.55) };
}

/** The state after a step, or undefined if it fails. */
export function after(domain: Domain, objects: Objects, state: Atoms, [name, ...args]: Step) {
  const world = { types: domain.types, objects, state: new Set<string>(state.map(atomKey)) };
  const action = domain.actions.find((one) => one.name === name);
  return action && apply(world, action, args) ? [...world.state].sort().map(atomOfKey) : undefined;
}

/** With `most`, only about so many of the nearest. */
export function reachableStates(domain: Domain, { objects, init }: Start, most = Infinity) {
  const steps = groundings(domain.actions, domain, objects);
  const states = new Map([[keyOf(init), init]]);
  for (const state of states.values()) {
    if (states.size >= most) break;
    for (const next of steps.map((step) => after(domain, objects, state, step))) {
      if (next) states.set(keyOf(next), next);
    }
  }
  return { states: [...states.values()], steps };
}

/** The steps that a model gets wrong in some reachable state. */
export function mispredicted(domain: Domain, model: Model, problem: Start): string[] {
  const { states, steps } = reachableStates(domain, problem);
  const learned = domainOf(model);
  const differs = (state: Atoms, step: Step) =>
    `${after(domain, problem.objects, state, step)?.length}${after(domain, problem.objects, state, step)}` !==
    `${after(learned, problem.objects, state, step)?.length}${after(learned, problem.objects, state, step)}`;
  return steps.filter((step) => states.some((state) => differs(state, step))).map(atomKey);
}

/** Can only be reset, or go on if the query says that it continues. */
export function resettable(agent: Agent, problems: readonly Start[]): Agent {
  let last: string | undefined;
  return {
    async execute(query, context) {
      const start = keyOf(query.state);
      const allowed = query.continue ? start === last : problems.some(({ init }) => keyOf(init) === start);
      if (!allowed) throw new Refusal("can only reset or continue");
      const answer = await agent.execute(query, context);
      last = keyOf(answer.state);
      return answer;
    },
  };
}

/** Refuses other objects than the problem's, and states that cannot occur. */
export function particular(domain: Domain, problem: Start): Agent {
  const agent = simulatedAgent(domain);
  const possible = new Set(reachableStates(domain, problem).states.map(keyOf));
  return {
    execute(query, context) {
      const same = Object.keys(query.objects).sort().join() === [...problem.objects.keys()].sort().join();
      if (!same || !possible.has(keyOf(query.state))) throw new Refusal("no such state can occur");
      return agent.execute(query, context);
    },
  };
}
