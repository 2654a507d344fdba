/** An agent that hides a domain behind `demonstrate` and `reach`, and a run of discovery on it with no files. */
import { type DiscoveryAgent, Refusal } from "../../../src/agents/agent.js";
import { openDiscovery } from "../../../src/agents/index.js";
import { Discoverer } from "../../../src/assess/discover/discoverer.js";
import { verdictOf } from "../../../src/assess/discover/verdict/verdict.js";
import { type Atom, atomKey, atomOfKey } from "../../../src/core/atom.js";
import type { Condition, Domain } from "../../../src/core/domain.js";
import { domainOf, type Model } from "../../../src/core/model.js";
import { pick, seeded } from "../../../src/core/random.js";
import { apply, holds } from "../../../src/core/semantics.js";
import { objectsOfType } from "../../../src/core/types.js";
import { bind, type Signature, type Vocabulary } from "../../../src/core/vocabulary.js";
import { readDomain, readProblem } from "../../../src/pddl/index.js";
import { objectsFor, randomModel } from "../../support/random-domain.js";

export type Objects = ReadonlyMap<string, string>;

/** A state is its sorted atoms in one string. */
export const keyOf = (atoms: Iterable<Atom>): string => [...atoms].map(atomKey).sort().join(",");
export const atomsOf = (state: string) => (state ? state.split(",").map(atomOfKey) : []);

export function tuples({ types }: Vocabulary, objects: Objects, parameters: Signature["parameters"]): string[][] {
  return parameters.reduce<string[][]>(
    (heads, { type }) => heads.flatMap((head) => objectsOfType(types, objects, type).map((one) => [...head, one])),
    [[]],
  );
}

/** By brute force, with the product's reference semantics and nothing of discovery's own matcher. */
export function successors(domain: Domain, objects: Objects, state: string): string[] {
  const world = { types: domain.types, objects, state: new Set(atomsOf(state).map(atomKey)) };
  const found = new Set<string>();
  for (const action of domain.actions) {
    const parts = action.precondition.kind === "and" ? action.precondition.operands : [];
    const extend = (args: string[]): void => {
      const next = action.parameters[args.length];
      const binding = bind(action, args);
      const unbound = action.parameters.slice(args.length).map(({ name }) => name);
      const fails = (part: Condition) =>
        part.kind === "atom" && !part.atom.some((term) => unbound.includes(term)) && !holds(world, part, binding);
      if (parts.some(fails)) return;
      if (next) for (const one of objectsOfType(domain.types, objects, next.type)) extend([...args, one]);
      else {
        const after = { ...world, state: new Set(world.state) };
        if (apply(after, action, args)) found.add([...after.state].sort().join(","));
      }
    };
    extend([]);
  }
  found.delete(state);
  return [...found].sort();
}

export interface Hidden extends DiscoveryAgent {
  readonly domain: Domain;
  readonly objects: Objects;
  next(state: string): string[];
  /** Up to `most` states, nearest first. */
  reachable(most?: number): string[];
}

/** It walks at random, takes detours of two steps, and refuses the starts that `possible` rejects. */
export function hidden(domain: Domain, objects: Objects, starts: string[], possible = (_: string) => true): Hidden {
  const known = new Map<string, string[]>();
  const next = (state: string): string[] => {
    if (!known.has(state)) known.set(state, successors(domain, objects, state));
    return known.get(state) as string[];
  };
  return {
    domain,
    objects,
    next,
    reachable(most = Infinity) {
      const states = new Set(starts);
      for (const state of states) for (const after of next(state)) if (states.size < most) states.add(after);
      return [...states];
    },
    demonstrate({ seed }) {
      const random = seeded(seed);
      const trace = [pick(random, starts)];
      while (trace.length < 15 && next(trace[trace.length - 1]).length > 0)
        trace.push(pick(random, next(trace[trace.length - 1])));
      return { objects: Object.fromEntries(objects), trace: trace.flatMap((state) => [state, state]).map(atomsOf) };
    },
    reach(query) {
      const [from, to] = [query.from, query.to].map(keyOf);
      if (!possible(from) || !possible(to)) throw new Refusal("no such state");
      const via = next(from).includes(to)
        ? []
        : next(from)
            .filter((state) => next(state).includes(to))
            .slice(0, 1);
      const reached = via.length > 0 || next(from).includes(to);
      return { reached, trace: (reached ? [from, ...via, to] : [from]).map(atomsOf) };
    },
  };
}

/** From the bodies of a domain and of a problem. */
export function hiddenText(domainBody: string, problemBody: string, possible?: (state: string) => boolean): Hidden {
  const domain = readDomain({ name: "domain", text: `(define (domain d) ${domainBody})` });
  const text = `(define (problem p) (:domain d) ${problemBody} (:goal (and)))`;
  const { objects, init } = readProblem({ name: "problem", text }, domain);
  return hidden(domain, objects, [keyOf(init)], possible);
}

/** A random domain with a few random starts, in which something can happen. */
export function randomHidden(seed: number): Hidden {
  for (let attempt = 0; ; attempt++) {
    const random = seeded(`starts ${seed} ${attempt}`);
    const model = randomModel(`${seed} ${attempt}`);
    const objects = objectsFor(model, 2);
    const atoms = model.predicates.flatMap(({ name, parameters }) =>
      tuples(model, objects, parameters).map((args) => [name, ...args]),
    );
    const starts = Array.from({ length: 6 }, () => keyOf(atoms.filter(() => random() < 0.4)));
    const agent = hidden(domainOf(model), objects, starts);
    if (agent.reachable(20).length === 20) return agent;
  }
}

export async function run(agent: DiscoveryAgent, domain: Domain, { seed = 0, patience = 20, budget = Infinity } = {}) {
  const vocabulary = { ...domain, actions: [] };
  const interview = await openDiscovery({ agent, vocabulary, budget });
  const discoverer = new Discoverer(vocabulary, { seed, patience }, interview);
  const ending = await discoverer.run().finally(() => interview.close());
  const verdict = verdictOf(discoverer.theory, { agent: "external", ending, quietDemonstrations: discoverer.quiet });
  return { ...verdict, exchanges: interview.exchanges };
}

/** How many steps of the agent the model lacks in these states, and how many it invents. */
export function errors(model: Model, agent: Hidden, states = agent.reachable()) {
  const domain = domainOf(model);
  const tally = { steps: 0, lacking: 0, invented: 0 };
  for (const state of states) {
    const [actual, predicted] = [agent.next(state), successors(domain, agent.objects, state)];
    tally.steps += actual.length;
    tally.lacking += actual.filter((one) => !predicted.includes(one)).length;
    tally.invented += predicted.filter((one) => !actual.includes(one)).length;
  }
  return tally;
}
