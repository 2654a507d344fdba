/** Seeded random tasks, and a search by brute force that shares nothing with the planner. */

import { groundings, randomAdl } from "../../benchmarks/support/random-adl.js";
import { atomKey } from "../../src/core/atom.js";
import { domainOf } from "../../src/core/model.js";
import { pick, seeded } from "../../src/core/random.js";
import { apply, holds } from "../../src/core/semantics.js";
import { deriveByBruteForce } from "../support/derive.js";
import { objectsFor, randomModel } from "../support/random-domain.js";

const MOST_STATES = 150;

/** The least cost of each reachable state, or undefined if there are too many. */
function explore(model, problem, price) {
  const { actions, types } = model;
  const steps = actions.flatMap((action) =>
    groundings(model.types, problem.objects, action).map((step) => ({ action, step })),
  );
  const key = (state) => [...state].sort().join();
  const { state: start } = deriveByBruteForce(model, {
    types,
    objects: problem.objects,
    state: new Set(problem.init.map(atomKey)),
  });
  const nodes = new Map([[key(start), { state: start, cost: 0 }]]);
  const changed = new Set(nodes.values());
  for (const node of changed) {
    changed.delete(node);
    const world = { types, objects: problem.objects, state: new Set(node.state) };
    for (const { action, step } of steps) {
      const cost = node.cost + price(action, step);
      if (Number.isNaN(cost) || !apply(world, action, step.slice(1))) continue;
      deriveByBruteForce(model, world);
      const next = nodes.get(key(world.state)) ?? { state: world.state, cost: Infinity };
      nodes.set(key(world.state), next);
      world.state = new Set(node.state);
      if (cost < next.cost) changed.add(Object.assign(next, { cost }));
    }
    if (nodes.size > MOST_STATES) return undefined;
  }
  return [...nodes.values()];
}

/** A lifted model with types, constants, equality and negation. */
function liftedWorld(random) {
  const model = domainOf(randomModel(random()));
  return { model, objects: objectsFor(model, pick(random, [1, 1, 2])) };
}

/** Few atoms and many actions, for plans that are long and have rivals. */
function propositionalWorld(random) {
  const predicates = Array.from({ length: 7 }, (_, index) => ({ name: `p${index}`, parameters: [] }));
  const literals = (count) =>
    Array.from({ length: count }, () => ({ atom: [pick(random, predicates).name], positive: random() < 0.6 }));
  const actions = Array.from({ length: 16 }, (_, index) => ({
    name: `a${index}`,
    parameters: [],
    precondition: literals(pick(random, [0, 1, 2, 2, 3])),
    effect: literals(pick(random, [1, 2, 3])),
  }));
  const model = { name: "random", types: new Map(), constants: new Map(), predicates, functions: [], actions };
  return { model: domainOf(model), objects: new Map() };
}

function liftedAdlWorld(random) {
  const { domain, problem } = randomAdl(random(), { derived: random() < 0.5 });
  return { model: domain, objects: problem.objects };
}

/** With disjunctions, conditional effects that may clash, and two strata of derived atoms that may form cycles. */
function propositionalAdlWorld(random) {
  const { model, objects } = propositionalWorld(random);
  const [basic, low, high] = [model.predicates.map(({ name }) => name), ["d0", "d1"], ["d2", "d3"]];
  const atom = (names) => ({ kind: "atom", atom: [pick(random, names)] });
  const literal = (names) => (random() < 0.6 ? atom(names) : { kind: "not", operand: atom(names) });
  const join = (kind, ...operands) => ({ kind, operands });
  const rules = (names, earlier) =>
    [...names, ...names].map((name) => ({
      name,
      parameters: [],
      body: join("and", literal(earlier), random() < 0.5 ? atom(names) : literal(earlier)),
    }));
  const all = [...basic, ...low, ...high];
  const condition = () =>
    random() < 0.6 ? literal(all) : join(pick(random, ["and", "or"]), literal(all), literal(all));
  const change = () => ({ ...atom(basic), kind: pick(random, ["add", "delete"]) });
  const when = () => ({ kind: "when", condition: condition(), body: change() });
  const actions = model.actions.slice(0, 9).map((action) => ({
    ...action,
    precondition: random() < 0.5 ? action.precondition : condition(),
    effect: random() < 0.3 ? action.effect : join("and", random() < 0.5 ? change() : when(), when(), when()),
  }));
  const predicates = all.map((name) => ({ name, parameters: [], ...(!basic.includes(name) && { derived: true }) }));
  const axioms = [...rules(low, basic), ...rules(high, [...basic, ...low])];
  return { model: { ...model, predicates, actions, axioms }, objects };
}

const WORLDS = { strips: [propositionalWorld, liftedWorld], adl: [propositionalAdlWorld, liftedAdlWorld] };

function randomGoal(random, model, atoms, target) {
  const literal = (truthful) => {
    const operand = { kind: "atom", atom: pick(random, atoms) };
    return (truthful ? target.has(atomKey(operand.atom)) : random() < 0.5) ? operand : { kind: "not", operand };
  };
  const quantified = () => {
    const { name, parameters } = pick(random, model.predicates);
    const body = { kind: "atom", atom: [name, ...parameters.map(({ name }) => name)] };
    return { kind: pick(random, ["forall", "exists"]), variables: parameters, body };
  };
  const compound = () =>
    pick(random, [
      () => literal(false),
      () => ({ kind: "or", operands: [literal(false), quantified()] }),
      () => ({ kind: "imply", premise: literal(false), conclusion: literal(false) }),
      () => ({ kind: "not", operand: quantified() }),
    ])();
  const operands = Array.from({ length: 8 }, () => (random() < 0.12 ? compound() : literal(true)));
  return { kind: "and", operands };
}

/** `best` is the least cost of a plan, or Infinity. */
export function randomTask(seed: number, kind: keyof typeof WORLDS) {
  for (let attempt = 0; ; attempt++) {
    const random = seeded(`task ${seed} ${attempt}`);
    const { model: plain, objects } = WORLDS[kind][seed % 2](random);
    const prices = pick(random, [[1], [0, 1], [0, 0, 1, 2, 7], [0.1, 0.2, 0.3, 2.5], [1, 30, 1e6]]);
    const costOf = ({ parameters }) =>
      parameters.length > 0 && random() < 0.3 ? ["toll", parameters[0].name] : pick(random, prices);
    const model = { ...plain, actions: plain.actions.map((action) => ({ ...action, cost: [costOf(action)] })) };
    const tolled = [...objects.keys()].filter(() => random() < 0.9);
    const values = new Map(tolled.map((name) => [`toll ${name}`, pick(random, prices)]));
    const minimizesCost = random() < 0.8;
    const price = ({ cost: [term] }, [, first]) => {
      if (!minimizesCost) return 1;
      return typeof term === "number" ? term : (values.get(`toll ${first}`) ?? Number.NaN);
    };
    const atoms = model.predicates.flatMap((predicate) => groundings(model.types, objects, predicate));
    const start = { name: "random", objects, init: atoms.filter(() => random() < 0.5), values, minimizesCost };
    const nodes = explore(model, start, price);
    if (!nodes || nodes.length < 3) continue;
    const goal = randomGoal(random, model, atoms, nodes.at(-1).state);
    const reached = nodes.filter(({ state }) => holds({ types: model.types, objects, state }, goal));
    return { domain: model, problem: { ...start, goal }, best: Math.min(...reached.map(({ cost }) => cost)) };
  }
}
