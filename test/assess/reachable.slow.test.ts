import { describe, expect, test } from "vitest";
import { Refusal } from "../../src/agents/agent.js";
import { simulatedAgent } from "../../src/agents/simulated.js";
import { bundled } from "../../src/commands/bundled.js";
import { domainOf, modelOf } from "../../src/core/model.js";
import { loadSource, readDomain, readProblem } from "../../src/pddl/index.js";
import { assess, domainFrom, falseClaims, unsafeSteps } from "../support/assess.js";
import { flakyAgent } from "../support/flaky-agent.js";
import { forSeeds } from "../support/property.js";
import { objectsFor, randomModel } from "../support/random-domain.js";
import { mispredicted, particular, randomProblem, resettable } from "../support/reachable.js";

const RUNS = 40;

function explore(domain, problem, { agent = simulatedAgent(domain), ...options } = {}) {
  return assess(domain, { agent: resettable(agent, [problem]), start: "reachable", problems: [problem], ...options });
}

async function classic(name: string) {
  const files = bundled(name);
  const domain = readDomain(await loadSource(files.domain));
  return { domain, problem: readProblem(await loadSource(files.problem), domain) };
}

function corridor(finish: string) {
  const domain = domainFrom(`(define (domain corridor) (:predicates (at ?x) (next ?x ?y) (exit ?x) (lit ?x) (out))
    (:action walk :parameters (?x ?y) :precondition (and (at ?x) (next ?x ?y)) :effect (and (not (at ?x)) (at ?y)))
    (:action leave :parameters (?x) ${finish}))`);
  const cells = [..."abcdefgh"];
  const init = [
    ["at", "a"],
    ["exit", "h"],
    ["lit", "h"],
    ...cells.slice(1).map((cell, at) => ["next", cells[at], cell]),
  ];
  return { domain, problem: { name: "long", objects: new Map(cells.map((cell) => [cell, "object"])), init } };
}
const EXIT = ":precondition (and (at ?x) (exit ?x)) :effect (out)";

describe("an agent that can only be reset and continued", () => {
  test("is never refused or misjudged, and a finished search is right in every reachable state", async () => {
    let finished = 0;
    await forSeeds(RUNS, async (seed) => {
      const truth = randomModel(seed);
      const [domain, problem] = [domainOf(truth), randomProblem(truth, objectsFor(truth, 1), seed)];
      const limits = { exploreLimit: 300, searchLimit: 60, maxPlanLength: 1 + (seed % 5), audit: 3 };
      const { record, model, safeModel } = await explore(domain, problem, limits);
      expect(record.cost.refusals).toBe(0);
      expect(record.status).not.toBe("contradicted");
      expect(falseClaims(truth, record)).toEqual([]);
      expect(unsafeSteps(truth, safeModel)).toEqual([]);
      if (record.ending !== "done") return;
      finished++;
      const working = model.actions.filter((_, at) => record.capabilities[at].successes > 0);
      expect(mispredicted(domain, { ...model, actions: working }, problem)).toEqual([]);
    });
    expect(finished).toBeGreaterThan(RUNS / 2);
  });

  test("leaves two atoms that always hold together open, and says so", async () => {
    const { domain, problem } = corridor(EXIT);
    const { record } = await explore(domain, problem, { positivePreconditions: true });
    const claims = record.capabilities[1].claims.filter(({ part, holds }) => part === "precondition" && holds);
    expect(claims.map(({ literal, status, reason }) => [literal, status, reason])).toEqual([
      ["(at ?x)", "proved", undefined],
      ["(exit ?x)", "open", "no reachable state tells it from (lit ?x); at least one of them is needed"],
      ["(lit ?x)", "open", "no reachable state tells it from (exit ?x); at least one of them is needed"],
    ]);
  });

  test("splits a long way into queries that continue each other", async () => {
    const { domain, problem } = corridor(EXIT);
    const { exchanges, model } = await explore(domain, problem, { maxPlanLength: 2 });
    expect(Math.max(...exchanges.map(({ query }) => query.plan.length))).toBe(2);
    expect(mispredicted(domain, model, problem)).toEqual([]);
  });

  test("does not call a search finished that stopped at its limit", async () => {
    const { domain, problem } = await classic("rovers");
    const { record } = await explore(domain, problem, { exploreLimit: 1, positivePreconditions: true });
    expect(record.ending).toBe("explore-limit");
    expect(JSON.stringify(record)).not.toContain("no reachable state");
  });

  test.each([{ budget: 7 }, { stepBudget: 9 }])("keeps to %o", async (limit) => {
    const { domain, problem } = corridor(EXIT);
    const { record } = await explore(domain, problem, limit);
    expect(record.ending).toBe(limit.budget ? "budget" : "step-budget");
    expect(limit.budget ? record.cost.queries : record.cost.steps).toBe(limit.budget ?? limit.stepBudget);
  });

  test("is learned although it fails at random", async () => {
    const { domain, problem } = await classic("gripper");
    const { record, model } = await explore(domain, problem, { agent: flakyAgent(domain, 0.1), confirm: 5, audit: 4 });
    expect(record.cost.refusals).toBe(0);
    expect(mispredicted(domain, model, problem)).toEqual([]);
  });

  test("is flagged for chance when that is not allowed for", async () => {
    const { domain, problem } = await classic("gripper");
    const { record } = await explore(domain, problem, { agent: flakyAgent(domain, 0.1), audit: undefined });
    expect(record.cost.refusals).toBe(0);
    expect(record.capabilities.map(({ contradiction }) => contradiction?.cause)).toContain("chance");
  });

  test("is learned although it fails at random on a way of several queries", async () => {
    const { domain, problem } = corridor(EXIT);
    const options = { agent: flakyAgent(domain, 0.1), confirm: 5, maxPlanLength: 2 };
    const { exchanges, model } = await explore(domain, problem, options);
    expect(exchanges.map(({ purpose }) => purpose)).not.toContain("replay");
    expect(mispredicted(domain, model, problem)).toEqual([]);
  });

  test("is audited with the steps that seem to change nothing, too", async () => {
    const effect = "(forall (?y) (when (and (at ?y) (exit ?y)) (out)))";
    const { domain, problem } = corridor(`:precondition (next ?x ?x) :effect ${effect}`);
    const loop = {
      ...problem,
      init: [...problem.init, ["next", "z", "z"]],
      objects: new Map(problem.objects).set("z", "object"),
    };
    const { record } = await explore(domain, loop, { audit: 20 });
    expect(record.capabilities[1].status).toBe("contradicted");
  });

  test("is flagged for the one capability that changes another object", async () => {
    const { domain, problem } = corridor(":precondition (at ?x) :effect (forall (?y) (not (lit ?y)))");
    const { record } = await explore(domain, problem, { audit: undefined });
    expect(record.cost.refusals).toBe(0);
    expect(record.capabilities.map(({ contradiction }) => contradiction?.cause)).toEqual([undefined, "other-object"]);
  });
});

describe("refusals", () => {
  test.each(["gripper", "blocksworld"])("lead back to states that have been seen: %s", async (name) => {
    const { domain, problem } = await classic(name);
    const warnings = [];
    const options = {
      agent: particular(domain, problem),
      problems: [problem],
      onWarning: (text) => warnings.push(text),
    };
    const { record, model, safeModel } = await assess(domain, options);
    expect(record.start).toBe("seen");
    expect(record.cost.refusals).toBeLessThanOrEqual(4);
    expect(warnings).toEqual([
      expect.stringContaining("the problem's objects"),
      expect.stringContaining("has been in"),
    ]);
    expect(mispredicted(domain, model, problem)).toEqual([]);
    expect(unsafeSteps(modelOf(domain, name), safeModel)).toEqual([]);
  });

  test("of a state that has been seen lead back to resets", async () => {
    const { domain, problem } = await classic("gripper");
    const agent = resettable(simulatedAgent(domain), [problem]);
    const { record, model } = await assess(domain, { agent, problems: [problem], objects: problem.objects });
    expect(record.start).toBe("reachable");
    expect(mispredicted(domain, model, problem)).toEqual([]);
  });

  test.each([2, 40])("to continue leave resets alone, with plans of up to %i steps", async (maxPlanLength) => {
    const { domain, problem } = corridor(EXIT);
    const inner = simulatedAgent(domain);
    const agent = {
      execute: (query, context) => (query.continue ? Promise.reject(new Refusal("no")) : inner.execute(query, context)),
    };
    const { record } = await explore(domain, problem, { agent, maxPlanLength, budget: 300 });
    expect(record.cost.refusals).toBe(1);
    expect(record.ending).toBe(maxPlanLength === 2 ? "explore-limit" : "done");
  });

  test.each([0, 1])("of everything end the run, with %i problems", async (count) => {
    const { domain, problem } = await classic("gripper");
    const agent = { execute: () => Promise.reject(new Refusal("closed today")) };
    const warnings = [];
    const options = { agent, problems: [problem].slice(0, count), onWarning: (text) => warnings.push(text) };
    const { record } = await assess(domain, options);
    expect(record.ending).toBe("refused");
    expect(record.cost.queries).toBeLessThanOrEqual(5);
    expect(warnings.at(-1)).toContain("closed today");
  });
});
