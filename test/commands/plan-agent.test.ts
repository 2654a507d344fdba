import { expect, test } from "vitest";
import { Refusal } from "../../src/agents/agent.js";
import { simulatedAgent } from "../../src/agents/simulated.js";
import { executionLines } from "../../src/cli/plan-text.js";
import { plan } from "../../src/commands/plan.js";
import { AgentError } from "../../src/core/errors.js";
import { readDomain } from "../../src/pddl/index.js";
import { scratch } from "./plan-support.js";

const { file } = scratch();
const LENGTH = 9;
const domainText = (precondition = "", effect = "") => `(define (domain line) (:requirements :adl)
  (:predicates (at ?x) (next ?x ?y) (mud ?x) (dirty))
  (:action go :parameters (?x ?y) :precondition (and (at ?x) (next ?x ?y) ${precondition})
    :effect (and (not (at ?x)) (at ?y) ${effect})))`;
const model = file("line.pddl", domainText());
const agentWith = (...changes) => simulatedAgent(readDomain({ name: "agent", text: domainText(...changes) }));
const [stuck, soiled] = [agentWith("(not (mud ?x))"), agentWith("", "(when (mud ?x) (dirty))")];

/** The only plan walks the line, and step number `mud` starts in mud. */
function walk(agent, mud = 0, more = {}) {
  const places = Array.from({ length: LENGTH + 1 }, (_, index) => `p${index}`);
  const links = places.slice(1).map((place, index) => `(next p${index} ${place})`);
  const text = `(define (problem walk) (:domain line) (:objects ${places.join(" ")})
    (:init (at p0) (mud p${mud}) ${links.join(" ")}) (:goal (at p${LENGTH})))`;
  return plan({ model, problem: file("walk.pddl", text), agent, ...more });
}

test("an agent that follows the model costs one query", async () => {
  expect((await walk({ pddl: model })).execution).toEqual({ status: "as-predicted", queries: 1 });
});

test("a step that fails is named after one query", async () => {
  const { execution, plan } = await walk(stuck, 4);
  const departure = { kind: "failed", step: 4 };
  expect(execution).toEqual({ status: "departed", departure, executed: 4, goalReached: false, queries: 1 });
  expect(executionLines(execution, plan)[0]).toContain("could not carry out step 5, (go p4 p5)");
});

test("another effect is traced to its step by bisection, wherever it is", async () => {
  for (let step = 0; step < LENGTH; step++) {
    const { execution } = await walk(soiled, step);
    expect(execution.departure).toEqual({ kind: "state", step, agreed: step, missing: [], unexpected: ["(dirty)"] });
    expect(execution.goalReached).toBe(true);
    expect(execution.queries).toBeLessThanOrEqual(1 + Math.ceil(Math.log2(LENGTH)));
  }
});

test("a trace saves the bisection", async () => {
  const execute = (query) => ({
    ...soiled.execute(query),
    trace: query.plan.map((_, at) => soiled.execute({ ...query, plan: query.plan.slice(0, at + 1) }).state),
  });
  expect((await walk({ execute }, 6)).execution).toMatchObject({ departure: { step: 6, agreed: 6 }, queries: 1 });
});

test("a state that differs before any step is not blamed on one", async () => {
  const { execution, plan } = await walk({ execute: ({ state }) => ({ executed: 0, state: state.slice(1) }) });
  expect(execution.departure).toMatchObject({ step: -1, missing: ["(at p0)"] });
  expect(executionLines(execution, plan)[0]).toContain("before it carried out any step");
});

test("a refusal is no departure, and does not lose one", async () => {
  const refusing = (refuses) => ({
    execute(query) {
      if (refuses(query)) throw new Refusal("not today");
      return soiled.execute(query);
    },
  });
  expect((await walk(refusing(() => true))).execution).toEqual({ status: "refused", refusal: "not today", queries: 1 });
  const { execution, plan } = await walk(refusing((query) => query.plan.length < LENGTH));
  expect(execution.departure).toMatchObject({ step: LENGTH - 1, agreed: 0 });
  expect(executionLines(execution, plan).join()).toContain("any step from 1 on");
});

test("the plan is handed over before an agent fails, and the agent is closed", async () => {
  const events = [];
  const agent = { execute: () => ({ executed: 99, state: [] }), close: () => void events.push("closed") };
  await expect(walk(agent, 0, { onPlan: ({ cost }) => events.push(cost) })).rejects.toThrow(AgentError);
  expect(events).toEqual([LENGTH, "closed"]);
});
