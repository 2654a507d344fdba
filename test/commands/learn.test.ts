import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import courier from "../../examples/agent.js";
import { AgentError, diff, InputError, type LearnOptions, learn, type Query } from "../../src/index.js";
import { assessmentIn, journalIn, scratch, textOf } from "../support/cli.js";

const COURIER = { vocabulary: "examples/vocabulary.pddl", problems: ["examples/problem.pddl"], agent: courier };

/** Learns the courier, and gives the queries that reached it. */
async function watched(options: Partial<LearnOptions> = {}) {
  const execute = vi.fn(courier.execute);
  const assessment = await learn({ ...COURIER, agent: { execute }, ...options });
  return { ...assessment, queries: execute.mock.calls.map(([query]) => query as Query) };
}

test("the folder holds the true model, and evidence that is in its journal", async () => {
  const out = scratch();
  const { status, cost, model, safeModel } = await learn({ vocabulary: "gripper", out });
  expect(status).toBe("exact");
  expect([textOf(out, "model.pddl"), textOf(out, "model.safe.pddl")]).toEqual([model, safeModel]);
  expect((await diff({ before: "domains/gripper/domain.pddl", after: join(out, "model.pddl") })).equal).toBe(true);
  expect(textOf(out, "inputs/vocabulary.pddl")).not.toContain(":precondition");
  const journal = new Map(journalIn(out).map((exchange) => [exchange.id, exchange]));
  expect(journal.size).toBe(cost.queries + cost.auditQueries);
  for (const { name, claims } of assessmentIn(out).capabilities) {
    for (const { status, evidence } of claims) {
      expect([status, evidence.length > 0]).toEqual(["proved", true]);
      expect(journal.get(evidence[0].query).params.plan[evidence[0].step][0]).toBe(name);
    }
  }
});

test("the same seed gives the same queries, and another seed the same model", async () => {
  const [first, again, other] = [await watched({ seed: 7 }), await watched({ seed: 7 }), await watched({ seed: 8 })];
  expect(again).toEqual(first);
  expect(other.queries).not.toEqual(first.queries);
  expect(other.model).toBe(first.model);
});

test("an agent gets only the problem's objects, unless it accepts new ones", async () => {
  const names = ({ queries }) => new Set(queries.flatMap(({ objects }) => Object.keys(objects)));
  expect(names(await watched())).toEqual(new Set(["hall", "office", "store", "letter", "box"]));
  expect(names(await watched({ newObjects: true })).size).toBeGreaterThan(5);
});

test.each([{ only: ["MOVE", "drop"] }, { skip: ["pick"] }])("%j never asks for pick", async (options) => {
  const { queries, capabilities } = await watched(options);
  expect(new Set(queries.flatMap(({ plan }) => plan.map(([name]) => name)))).toEqual(new Set(["move", "drop"]));
  expect(capabilities.map(({ status }) => status)).toEqual(["exact", "not-assessed", "exact"]);
});

test("the bounds on a query hold in the audit too", async () => {
  const { status, queries } = await watched({ newObjects: true, maxPlanLength: 2, maxObjects: 3 });
  expect(status).toBe("exact");
  expect(Math.max(...queries.map(({ plan }) => plan.length))).toBe(2);
  expect(Math.max(...queries.map(({ objects }) => Object.keys(objects).length))).toBe(3);
});

test("the audit is counted apart, and within the budget", async () => {
  const { cost } = await watched({ audit: 0 });
  expect(cost.auditQueries).toBe(0);
  expect((await watched({ audit: 4 })).cost).toMatchObject({ queries: cost.queries, auditQueries: 4 });
  expect((await watched({ budget: cost.queries + 2 })).queries).toHaveLength(cost.queries + 2);
});

test.each([
  [{ budget: 5 }, "budget"],
  [{ stepBudget: 9 }, "step-budget"],
])("%j gives a partial model, which a resumed run completes", async (limit, ending) => {
  const out = scratch();
  const cut = await watched({ ...limit, out });
  expect(cut).toMatchObject({ status: "partial", ending });
  expect(cut.queries.length).toBeLessThanOrEqual(limit.budget ?? Infinity);
  expect(cut.cost.steps).toBeLessThanOrEqual(limit.stepBudget ?? Infinity);
  const open = cut.capabilities.flatMap(({ claims }) => claims.filter(({ status }) => status === "open"));
  expect(open.length).toBeGreaterThan(0);
  expect(open.filter(({ reason }) => !reason)).toEqual([]);
  const rest = await watched({ out, resume: true });
  expect(rest.model).toBe((await watched()).model);
  expect(journalIn(out)).toHaveLength(cut.queries.length + rest.queries.length);
  expect((await watched({ out, resume: true })).queries).toEqual([]);
});

test("after a failure at any query, the audit's included, resuming asks just what was left", async () => {
  const whole = await watched();
  for (let answered = 0; answered < whole.queries.length; answered += 5) {
    const out = scratch();
    let count = 0;
    const execute = (query) =>
      count++ < answered ? courier.execute(query) : Promise.reject(new Error("flat battery"));
    await expect(learn({ ...COURIER, agent: { execute }, out })).rejects.toThrow(AgentError);
    expect(assessmentIn(out).ending).toBe("agent-failed");
    const rest = await watched({ out, resume: true });
    expect([rest.status, rest.model], `after ${answered}`).toEqual(["exact", whole.model]);
    expect(journalIn(out)).toHaveLength(answered + rest.queries.length);
    // The audit may repeat a query on purpose.
    const learning = (asked: Query[]) => asked.slice(0, Math.max(0, whole.cost.queries - answered));
    expect(learning(rest.queries)).toEqual(learning(whole.queries.slice(answered)));
    expect(rest.cost.queries).toBe(whole.cost.queries);
  }
});

test("an abort rejects with its reason, and leaves a partial model", async () => {
  const [out, controller, reason] = [scratch(), new AbortController(), new Error("enough")];
  const onProgress = ({ queries }) => queries >= 3 && controller.abort(reason);
  await expect(learn({ ...COURIER, out, onProgress, signal: controller.signal })).rejects.toBe(reason);
  expect(assessmentIn(out)).toMatchObject({ status: "partial", ending: "interrupted" });
});

test("neither an earlier run nor a file of the user's is overwritten", async () => {
  const [out, other] = [scratch(), scratch()];
  await learn({ ...COURIER, out, budget: 3 });
  const files = () => ["queries.jsonl", "model.pddl", "inputs/vocabulary.pddl"].map((name) => textOf(out, name));
  const before = files();
  await expect(learn({ ...COURIER, out })).rejects.toThrow("holds an earlier run");
  await expect(learn({ vocabulary: "gripper", out, resume: true })).rejects.toThrow("another vocabulary");
  expect(files()).toEqual(before);
  writeFileSync(join(other, "model.pddl"), "mine");
  await expect(learn({ ...COURIER, out: other, resume: true })).rejects.toThrow("would be overwritten");
  expect(textOf(other, "model.pddl")).toBe("mine");
});

test.each<[Partial<LearnOptions>, string]>([
  [{ vocabulary: "rover" }, "did you mean rovers?"],
  [{ agent: undefined }, "no agent to simulate"],
  [{ problems: [] }, "--new-objects"],
  [{ problems: ["examples/vocabulary.pddl"] }, "defines a domain"],
  [{ only: ["mvoe"] }, "did you mean move?"],
  [{ only: ["move"], skip: ["move"] }, "no action to assess"],
  [{ budget: -1 }, "--budget must be a whole number"],
  [{ workers: 0 }, "--workers"],
  [{ maxObjects: 2 }, "--max-objects 2 is too few"],
  [{ agent: { module: "no-such.ts" } }, "no such agent module"],
  [{ agent: { pddl: "domains/gripper/domain.pddl" } }, "has no action move"],
])("%j is refused before anything is written", async (options, message) => {
  const out = scratch();
  const error = await learn({ ...COURIER, out, ...options }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
  expect(readdirSync(out)).toEqual([]);
});
