import { expect, test } from "vitest";
import buttons from "../../simulators/buttons/environment.js";
import cover from "../../simulators/cover/environment.js";
import { makeDemonstrations, solveTasks } from "../../src/commands/skills/index.js";
import { seeded } from "../../src/core/random.js";
import { agentFromSkills } from "../../src/skills/agent.js";
import { beliefsOf } from "../../src/skills/beliefs.js";
import { learnOperators } from "../../src/skills/learn/operators.js";
import { segmentsOf } from "../../src/skills/learn/segments.js";
import { scalingOf } from "../../src/skills/networks/network.js";
import { learnSampler, subgoalFor } from "../../src/skills/sampler.js";
import { Simulator } from "../../src/skills/simulator.js";
import { solve } from "../../src/skills/solve/solver.js";
import { RAIL_SKILLS, rail, railTask } from "./support.js";

async function operatorsOf(environment) {
  const simulator = new Simulator(environment, "test");
  const shown = await makeDemonstrations({ environment, count: 12 });
  const segments = shown.flatMap((one) => segmentsOf(simulator, one));
  expect(segments.flatMap(({ actions }) => actions)).toEqual(shown.flatMap(({ actions }) => actions));
  return learnOperators(simulator.vocabulary, segments).map(({ operator }) => operator);
}

test("an operator takes the objects that move, though no predicate names them", async () => {
  expect(await operatorsOf(cover)).toMatchObject([
    {
      parameters: [{ type: "block" }, { type: "gripper" }],
      precondition: expect.arrayContaining(["(hand-empty)"]),
      effect: ["(not (hand-empty))", "(holding ?block)"],
    },
    {
      parameters: [{ type: "block" }, { type: "target" }, { type: "gripper" }],
      precondition: expect.arrayContaining(["(holding ?block)"]),
      effect: ["(not (holding ?block))", "(covers ?block ?target)", "(hand-empty)"],
    },
  ]);
});

test("one effect that is brought about by moving different objects gives two operators", async () => {
  const presses = (await operatorsOf(buttons)).filter(({ effect }) => effect.includes("(pressed ?button)"));
  expect(presses.map(({ precondition }) => precondition.includes("(holding ?stick)")).sort()).toEqual([false, true]);
});

test("an operator takes an unmoved object that it always needs, but no bystander", () => {
  const simulator = new Simulator(
    {
      name: "tanks",
      types: { hose: ["x"], tank: ["x", "level"], lamp: ["lit"] },
      actions: ["pour"],
      predicates: {
        over: { types: ["hose", "tank"], holds: (state, hose, tank) => state[hose].x === state[tank].x },
        full: { types: ["tank"], holds: (state, tank) => state[tank].level === 1 },
        lit: { types: ["lamp"], holds: (state, lamp) => state[lamp].lit === 1 },
      },
      step: (state) => state,
    },
    "test",
  );
  const objects = { near: "hose", far: "hose", a: "tank", b: "tank", lamp: "lamp" };
  const segments = [1, 0].flatMap((lit) => {
    const fixed = { near: { x: 0 }, far: { x: 1 }, b: { x: 1, level: 1 }, lamp: { lit } };
    const states = [0, 1].map((level) => ({ ...fixed, a: { x: 0, level } }));
    return segmentsOf(simulator, { objects, states, actions: [[1]] });
  });
  expect(learnOperators(simulator.vocabulary, segments)).toMatchObject([
    {
      operator: { precondition: expect.arrayContaining(["(over ?hose ?tank)"]) },
      members: [{ args: ["a", "near"] }, { args: ["a", "near"] }],
    },
  ]);
});

test("a sampler keeps exact relations between features, and the spread of what is free", async () => {
  const random = seeded(1);
  // A gripper and its load move together, to within 0.1 of a target.
  const trajectories = Array.from({ length: 200 }, () => {
    const [gripper, load, target] = [random(), random(), random()];
    const move = target + 0.2 * (random() - 0.5) - load;
    return {
      features: [
        [gripper, load, target],
        [gripper + move, load + move, target],
      ],
      actions: [[move]],
    };
  });
  const untrained = async ({ targets }) => {
    expect(targets[0]).toHaveLength(1);
    return [{ weights: [0, 1].map(() => [0, 0, 0]), biases: [0, 0] }];
  };
  const sampler = await learnSampler(trajectories, { hidden: [], updates: 0, seed: "" }, untrained);
  const subgoals = Array.from({ length: 500 }, () => subgoalFor(sampler, [0.3, 0.2, 0.7], random));
  const { means, deviations } = scalingOf(subgoals.map(([gripper, load, target]) => [gripper - load, load, target]));
  expect(means).toEqual([expect.closeTo(0.1, 6), expect.closeTo(0.7, 1.5), expect.closeTo(0.7, 6)]);
  expect(deviations).toEqual([0, expect.closeTo(0.2 / Math.sqrt(12), 2), 0]);
});

test("a task that is not solved says why", async () => {
  const solving = async (task, environment = rail, options = {}) =>
    (await solveTasks({ environment, skills: RAIL_SKILLS, tasks: [{ ...railTask(), ...task }], ...options }))[0];
  const stuck = { ...rail, step: (state) => state };
  expect(await solving({ goal: [] })).toMatchObject({ status: "solved", plan: [], actions: [] });
  const noCart = { objects: { a: "dock" }, state: { a: { x: 0.6, visited: 0 } } };
  expect(await solving(noCart)).toMatchObject({ status: "no-plan", plansTried: 0 });
  expect(await solving({}, stuck, { samples: 3, plans: 2 })).toMatchObject({
    status: "failed",
    executed: 0,
    plansTried: 2,
    samplesTried: 6,
  });
  expect(await solving({}, stuck, { timeLimit: 0.02, plans: 1e6 })).toMatchObject({ status: "gave-up" });
});

/** A door that must slide off its latch before it opens, with skills that only ever push it. */
function latchedDoor(step = (state, [push]) => ({ door: { x: state.door.x + push } })) {
  const task = { objects: { door: "door" }, state: { door: { x: 0 } }, goal: [["open"]] };
  const environment = {
    name: "door",
    types: { door: ["x"] },
    actions: ["push"],
    predicates: {
      latched: { types: [], holds: ({ door }) => door.x < 1 },
      open: { types: [], holds: ({ door }) => door.x >= 2 },
    },
    step,
    task: () => task,
    sample: (facts) => ({ ...task, state: { door: { x: facts.holds("latched") ? 0 : 1 } } }),
  };
  const constant = (value: number) => ({ means: [value], deviations: [0] });
  const network = { inputs: constant(0), layers: [] };
  const skill = (name: string, precondition: string[], effect: string[]) => ({
    operator: { name, parameters: [], precondition, effect },
    horizon: 3,
    policy: { network: { ...network, layers: [{ weights: [[]], biases: [0] }] }, actions: constant(1) },
    sampler: { network, subgoal: { weights: [[]], biases: [0] } },
  });
  const skills = [skill("open", [], ["(open)"]), skill("unlatch", ["(latched)"], ["(not (latched))"])];
  const simulator = new Simulator(environment, "test");
  const defaults = { samples: 2, plans: 10, timeLimit: 60 };
  return {
    solving: (settings = {}) => solve(simulator, { skills }, task, { ...defaults, ...settings }, seeded(0)),
    agent: agentFromSkills(simulator, { skills }, defaults),
  };
}

test("the agent heads for a target that only deletes an atom", async () => {
  const query = { objects: { door: "door" }, from: [["latched"]], to: [] };
  expect(await latchedDoor().agent.reach(query, { signal: new AbortController().signal })).toMatchObject({
    reached: true,
    trace: [[["latched"]], []],
  });
});

test("a step that always does another step's work instead gets that step before it", async () => {
  expect(await latchedDoor().solving()).toMatchObject({
    status: "solved",
    plan: [["unlatch"], ["open"]],
    plansTried: 2,
  });
});

test("a signal is heard between the samples of a plan", async () => {
  const controller = new AbortController();
  let steps = 0;
  const { solving } = latchedDoor((state) => {
    if (steps++ === 0) setImmediate(() => controller.abort(new Error("enough")));
    return state;
  });
  await expect(solving({ samples: 1000, signal: controller.signal })).rejects.toThrow("enough");
  expect(steps).toBe(3);
});

test("beliefs are paired with capabilities by their effects, whatever the parameters are called", () => {
  const parameters = (...names: string[]) => names.map((name) => ({ name, type: "place" }));
  const claim = (part: string, literal: string, holds = true) => ({ part, literal, holds, status: "proved" });
  const walk = {
    name: "walk",
    parameters: parameters("?a", "?b"),
    precondition: ["(at ?a)", "(lit ?b)"],
    effect: ["(not (at ?a))", "(at ?b)", "(seen ?b)"],
  };
  const sleep = { name: "sleep", parameters: [], precondition: [], effect: ["(rested)"] };
  const go = {
    name: "go",
    parameters: parameters("?to", "?from"),
    claims: [
      ...["(at ?from)", "(dry ?to)"].map((literal) => claim("precondition", literal)),
      claim("precondition", "(lit ?to)", false),
      ...["(not (at ?from))", "(at ?to)", "(muddy ?from)"].map((literal) => claim("effect", literal)),
    ],
  };
  const sing = { name: "sing", parameters: [], claims: [claim("effect", "(loud)")] };
  expect(beliefsOf([walk, sleep], [go, sing]).map(({ capabilities }) => capabilities)).toEqual([
    [
      {
        name: "go",
        extraEffects: ["(muddy ?from)"],
        missingEffects: ["(seen ?b)"],
        extraConditions: ["(dry ?to)"],
        needlessConditions: ["(lit ?b)"],
      },
    ],
    [],
  ]);
});
