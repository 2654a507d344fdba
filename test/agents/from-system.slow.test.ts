import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { agentFromSystem } from "../../src/agents/from-system.js";
import { learn } from "../../src/commands/learn.js";
import { plan } from "../../src/commands/plan.js";
import { assessmentIn, journalIn, scratch, textOf } from "../support/cli.js";

/** A row of cells whose last is a pit. Nothing may be asked after a fall, or after `limit` steps. */
function ledge({ limit = Infinity, breakAfter = Infinity, init = "" } = {}) {
  let [at, steps, total, over] = [0, 0, 0, false];
  const agent = agentFromSystem({
    reset: () => ([at, steps, over] = [1, 0, false]),
    observe: () => [["at", `c${at}`], ["pit", "c4"], ...[0, 1, 2, 3].map((n) => ["next", `c${n}`, `c${n + 1}`])],
    step(action) {
      if (over) throw new Error("a step after the end");
      if (++total > breakAfter) throw new Error("worn out");
      const success = action === "right" || at > 0;
      if (success) at += action === "right" ? 1 : -1;
      const truncated = ++steps >= limit;
      over = at === 4 || truncated;
      return { success, message: success ? undefined : "a wall", ended: at === 4, truncated };
    },
  });
  const folder = scratch();
  const [vocabulary, problem] = ["vocabulary.pddl", "problem.pddl"].map((name) => join(folder, name));
  const actions = "(:action left :parameters ()) (:action right :parameters ())";
  writeFileSync(vocabulary, `(define (domain ledge) (:predicates (at ?c) (pit ?c) (next ?c ?d)) ${actions})`);
  writeFileSync(problem, `(define (problem p) (:domain ledge) (:objects c0 c1 c2 c3 c4) ${init}) ; no goal :)`);
  return { vocabulary, problems: [problem], agent, modelClass: "adl", out: join(folder, "out") } as const;
}

test.each([Infinity, 5, 3])("rules are learned from episodes of at most %d steps", async (limit) => {
  const options = ledge({ limit });
  const { status, start, cost, model } = await learn(options);
  expect([status, start, cost.refusals]).toEqual(["tested", "reachable", 0]);
  const journal = journalIn(options.out);
  expect(journal.some(({ result }) => result.ended && result.state.join().includes("at,c4"))).toBe(true);
  // The rest of a plan after a fall was not tried, so it is no evidence that the pit stops a step.
  expect(model).toMatch(/:action right\s+:parameters \(\)\s+:precondition \(and\)/);
  expect(textOf(options.out, "report.md")).toContain("a wall");
  expect(textOf(options.out, "inputs/problem.pddl")).toMatch(/\(:init\s+\(at c1\)/);
});

test("a problem without :init starts, in the model, where the system did", async () => {
  const options = ledge();
  await learn(options);
  const problem = join(scratch(), "goal.pddl");
  const planned = (objects: string) => {
    writeFileSync(problem, `(define (problem p) (:domain ledge) (:objects ${objects}) (:goal (at c3)))`);
    return plan({ model: options.out, problem, optimal: true });
  };
  expect(await planned("c4 c3 c2 c1 c0")).toMatchObject({ plan: [["right"], ["right"]] });
  await expect(planned("c3")).rejects.toThrow("has no :init");
});

test("an exception keeps the journal, and the run resumes", async () => {
  const broken = ledge({ breakAfter: 5 });
  await expect(learn(broken)).rejects.toThrow("worn out");
  const kept = journalIn(broken.out);
  expect([kept.length > 0, assessmentIn(broken.out).ending]).toEqual([true, "agent-failed"]);
  expect(await learn({ ...ledge(), out: broken.out, resume: true })).toMatchObject({ status: "tested" });
  expect(journalIn(broken.out).slice(0, kept.length)).toEqual(kept);
});

test("a system behind another transport is known by its first refusal, also on resuming", async () => {
  const init = "(:init (at c1) (pit c4) (next c0 c1) (next c1 c2) (next c2 c3) (next c3 c4))";
  const { agent, ...rest } = ledge({ init });
  const options = { ...rest, agent: { execute: agent.execute } };
  await learn({ ...options, budget: 3 });
  const { status, start, cost } = await learn({ ...options, resume: true });
  expect([status, start, cost.refusals]).toEqual(["tested", "reachable", 1]);
});
