import { expect, test } from "vitest";
import { randomAdl, randomState } from "../../benchmarks/support/random-adl.js";
import { simulatedAgent } from "../../src/agents/simulated.js";
import { plan } from "../../src/commands/plan.js";
import { validate } from "../../src/commands/validate.js";
import { atomKey } from "../../src/core/atom.js";
import { seeded } from "../../src/core/random.js";
import { readDomain } from "../../src/pddl/index.js";
import { scratch } from "../commands/plan-support.js";
import { deriveByBruteForce } from "../support/derive.js";

const RULE = "(or (source ?x) (exists (?y) (and (live ?y) (wire ?y ?x))))";
const grid = (rule = RULE) => `(define (domain grid) (:predicates (source ?x) (wire ?x ?y) (live ?x) (mended ?x))
  (:derived (live ?x) ${rule})
  (:action cut :parameters (?x ?y) :precondition (wire ?x ?y) :effect (not (wire ?x ?y)))
  (:action mend :parameters (?x) :precondition (not (live ?x)) :effect (mended ?x)))`;
const { file } = scratch();
const model = file("grid.pddl", grid());
/** Once the source is cut off, b and c only feed one another. */
const problem = file(
  "ring.pddl",
  `(define (problem ring) (:domain grid) (:objects a b c d)
     (:init (source a) (wire a b) (wire b c) (wire c b)) (:goal (and (mended b) (mended c) (mended d))))`,
);

test("the simulated agent reports derived atoms, and ignores those that a query sets", () => {
  const agent = simulatedAgent(readDomain({ name: "grid", text: grid() }));
  const objects = { a: "object", b: "object", c: "object" };
  const state = ["source a", "wire a b", "live c"].map((key) => key.split(" "));
  const run = (...steps) => {
    const answer = agent.execute({ objects, state, plan: steps.map((step) => step.split(" ")) }, undefined);
    return [answer.executed, ...answer.state.map(atomKey).filter((key) => key.startsWith("live"))];
  };
  expect(run()).toEqual([0, "live a", "live b"]);
  expect(run("mend c", "mend b")).toEqual([1, "live a", "live b"]);
  expect(run("cut a b", "mend b")).toEqual([2, "live a"]);
});

test("it derives what brute force does in random domains", () => {
  let derived = 0;
  for (let seed = 0; seed < 40; seed++) {
    const { domain, problem } = randomAdl(seed, { derived: true });
    const state = randomState(seeded(`state ${seed}`), domain, problem.objects);
    const world = { types: domain.types, objects: problem.objects, state: new Set(state.map(atomKey)) };
    const query = { objects: Object.fromEntries(problem.objects), state, plan: [] };
    const answer = simulatedAgent(domain).execute(query, undefined);
    expect(new Set(answer.state.map(atomKey)), `seed ${seed}`).toEqual(deriveByBruteForce(domain, world).state);
    derived += answer.state.length - state.length;
  }
  expect(derived).toBeGreaterThan(40);
});

test("a plan may need a recursive predicate to be false, and the agent carries it out as predicted", async () => {
  const result = await plan({ model, problem, optimal: true, agent: { pddl: model } });
  expect(result).toMatchObject({ status: "solved", cost: 4, execution: { status: "as-predicted" } });
});

test("validation names the derived atom that a step misses", async () => {
  const result = await validate({ model, problem, plan: file("early.plan", "(mend d) (mend c)") });
  expect(result).toMatchObject({ valid: false, executed: 1, missing: ["(not (live c))"] });
});

test("a model that reads a derived predicate without a rule is refused", async () => {
  const ruleless = { model: file("ruleless.pddl", grid("")), problem };
  await expect(plan(ruleless)).rejects.toThrow("predicate live is derived, but the model has no rule");
  await expect(validate({ ...ruleless, plan: file("empty.plan", "") })).rejects.toThrow(
    "(:derived (live ?x) CONDITION)",
  );
});
