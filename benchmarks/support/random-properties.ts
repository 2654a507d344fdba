/** Seeded random properties of small random tasks, with their verdicts by a plain search of all states. */
import { atomKey, type Step } from "../../src/core/atom.js";
import type { Condition, Domain, Problem } from "../../src/core/domain.js";
import { domainOf } from "../../src/core/model.js";
import { bindingsOf, type Constraint, type Property, TRUE_CONDITION } from "../../src/core/property.js";
import { pick, type Random, seeded } from "../../src/core/random.js";
import { apply, holds } from "../../src/core/semantics.js";
import { statesAlong } from "../../src/planning/index.js";
import { objectsFor, randomModel } from "../../test/support/random-domain.js";
import { Formulas, NoAtom, several } from "./random-adl/formulas.js";
import { groundings, randomAdl, randomState } from "./random-adl.js";

export const KINDS = ["always", "sometime-before", "at-most-once", "possible"] as const;

/** All the reachable states, by the definitions of PDDL. The first is the initial one. */
export interface Graph {
  readonly states: readonly Set<string>[];
  readonly successors: readonly (readonly number[])[];
}

export interface Case {
  readonly domain: Domain;
  readonly problem: Problem;
  readonly graph: Graph;
  /** One of each kind. */
  readonly properties: readonly Property[];
}

/** Undefined if there are more than `most` states. */
export function graphOf(domain: Domain, problem: Problem, most: number): Graph | undefined {
  const { objects } = problem;
  const derived = new Set(domain.axioms?.map(({ name }) => name));
  const closed = (state: Set<string>): Set<string> => {
    if (derived.size === 0) return state;
    const init = [...state].map((key) => key.split(" ")).filter(([name]) => !derived.has(name));
    return new Set([...statesAlong(domain, { ...problem, init }, [])][0]);
  };
  const steps = domain.actions.flatMap((action) =>
    groundings(domain.types, objects, action).map(([, ...args]: Step) => ({ action, args })),
  );
  const keyOf = (state: Set<string>): string => [...state].sort().join();
  const states = [closed(new Set(problem.init.map(atomKey)))];
  const numbers = new Map([[keyOf(states[0]), 0]]);
  const successors: number[][] = [];
  for (const state of states) {
    const next = new Set<number>();
    let world = { types: domain.types, objects, state: new Set(state) };
    for (const { action, args } of steps) {
      if (!apply(world, action, args)) continue;
      const after = closed(world.state);
      const key = keyOf(after);
      if (!numbers.has(key)) numbers.set(key, states.push(after) - 1);
      next.add(numbers.get(key) as number);
      world = { ...world, state: new Set(state) };
    }
    if (states.length > most) return undefined;
    successors.push([...next]);
  }
  return { states, successors };
}

/** The length of a shortest counterexample, or Infinity. It walks the product of the graph and a small automaton. */
export function shortestViolation(
  { domain, problem, graph }: Omit<Case, "properties">,
  { constraints }: Property,
): number {
  const world = { types: domain.types, objects: problem.objects };
  const lengths = constraints.flatMap((constraint) =>
    Array.from(bindingsOf(world, constraint.variables), (binding) => {
      const truth = (condition: Condition): boolean[] =>
        graph.states.map((state) => holds({ ...world, state }, condition, binding));
      const advance = automaton(constraint, truth, graph);
      const seen = new Set<string>();
      let layer: [state: number, memory: number][] = [[0, 0]];
      for (let length = 0; layer.length > 0; length++) {
        const next: typeof layer = [];
        for (const [state, before] of layer) {
          const memory = advance(state, before);
          if (memory === BROKEN) return length;
          for (const successor of graph.successors[state]) {
            if (!seen.has(`${successor} ${memory}`)) next.push([successor, memory]);
            seen.add(`${successor} ${memory}`);
          }
        }
        layer = next;
      }
      return Infinity;
    }),
  );
  return Math.min(...lengths);
}

const BROKEN = -1;

function automaton(
  constraint: Constraint,
  truth: (condition: Condition) => boolean[],
  { successors }: Graph,
): (state: number, memory: number) => number {
  const now = truth(constraint.condition);
  switch (constraint.kind) {
    case "always":
      return (state) => (now[state] ? 0 : BROKEN);
    case "at-most-once":
      // Not yet, going on, and over.
      return (state, memory) => (now[state] ? (memory === 2 ? BROKEN : 1) : memory === 0 ? 0 : 2);
    case "sometime-before": {
      const earlier = truth(constraint.earlier);
      return (state, memory) => (now[state] && memory === 0 ? BROKEN : Number(memory === 1 || earlier[state]));
    }
    case "possible": {
      const [premise, alive] = [truth(constraint.premise), [...now]];
      for (let count = -1; count < alive.filter(Boolean).length; ) {
        count = alive.filter(Boolean).length;
        for (const [state, next] of successors.entries()) alive[state] ||= next.some((other) => alive[other]);
      }
      return (state) => (premise[state] && !alive[state] ? BROKEN : 0);
    }
  }
}

function randomConstraint(
  random: Random,
  { domain, problem }: Omit<Case, "properties">,
  kind: Constraint["kind"],
): Constraint {
  const formulas = new Formulas({ ...domain, constants: problem.objects }, random);
  const types = ["object", ...domain.types.keys()].slice(domain.types.size > 0 ? 1 : 0);
  const variables = several(pick(random, [0, 0, 1, 1, 2]), (at) => ({ name: `?q${at}`, type: pick(random, types) }));
  const literal = (): Condition => formulas.literal(variables, variables[0]);
  const condition = (): Condition =>
    pick(random, [
      literal,
      literal,
      (): Condition => ({
        kind: pick(random, ["and", "or"] as const),
        operands: several(pick(random, [2, 3]), literal),
      }),
      (): Condition => formulas.compound(variables, 2),
    ])();
  if (kind === "sometime-before") return { kind, variables, condition: condition(), earlier: condition() };
  if (kind !== "possible") return { kind, variables, condition: condition() };
  return { kind, variables, condition: condition(), premise: random() < 0.7 ? TRUE_CONDITION : condition() };
}

/** Most random properties are broken at once, or true of facts that never change. Of some draws, it prefers another. */
function randomProperty(random: Random, task: Omit<Case, "properties">, kind: Constraint["kind"]): Property {
  const wanted = pick(random, [1, 2, 3, Infinity, Infinity]);
  const world = { types: task.domain.types, objects: task.problem.objects };
  for (let draws = 0; ; draws++) {
    try {
      const constraints = several(pick(random, [1, 1, 1, 2]), () => randomConstraint(random, task, kind));
      const property = { name: kind, constraints };
      const [{ variables, condition }] = constraints;
      const varies = (): boolean =>
        [...bindingsOf(world, variables)].some(
          (binding) =>
            new Set(task.graph.states.map((state) => holds({ ...world, state }, condition, binding))).size > 1,
        );
      const length = shortestViolation(task, property);
      const fits =
        wanted < Infinity
          ? length >= wanted && length < Infinity
          : length === Infinity && (kind === "always" || varies());
      if (fits || (draws >= 8 && length > 0) || draws >= 12) return property;
    } catch (error) {
      if (!(error instanceof NoAtom) || draws > 200) throw error;
    }
  }
}

function stripsTask(seed: string, random: Random): Pick<Case, "domain" | "problem"> {
  const domain = domainOf(randomModel(seed));
  const objects = objectsFor(domain, 2);
  const init = randomState(random, domain, objects);
  return {
    domain,
    problem: { name: "random", objects, init, goal: TRUE_CONDITION, values: new Map(), minimizesCost: false },
  };
}

/** A task with from 6 to `most` reachable states. */
export function randomCase(
  seed: number | string,
  family: "strips" | "adl" | "derived",
  most = 300,
  kinds: readonly Constraint["kind"][] = KINDS,
): Case {
  for (let draws = 0; ; draws++) {
    const name = `properties ${seed} ${draws}`;
    const random = seeded(name);
    const task = family === "strips" ? stripsTask(name, random) : randomAdl(name, { derived: family === "derived" });
    const graph = graphOf(task.domain, task.problem, most);
    if (!graph || graph.states.length < 6) continue;
    try {
      return { ...task, graph, properties: kinds.map((kind) => randomProperty(random, { ...task, graph }, kind)) };
    } catch (error) {
      if (!(error instanceof NoAtom)) throw error;
    }
  }
}
