import { expect, test } from "vitest";
import { readDomain, readProblem } from "../../src/pddl/index.js";
import { findPlan } from "../../src/planning/index.js";

function task(actions: string, objects: number, goal: string) {
  const text = `(define (domain d) (:predicates (on ?x) (link ?a ?b ?c ?d ?e ?f) (left) (right)) ${actions})`;
  const domain = readDomain({ name: "domain", text });
  const names = Array.from({ length: objects }, (_, index) => `o${index}`).join(" ");
  const problem = `(define (problem p) (:domain d) (:objects ${names}) (:init) (:goal ${goal}))`;
  return [domain, readProblem({ name: "problem", text: problem }, domain)] as const;
}

/** Unsolvable, which only a visit to all of its 2^n states shows. */
const switches = (count) =>
  task(
    `(:action flip :parameters (?x) :effect (on ?x))
     (:action lean-left :effect (and (left) (not (right)))) (:action lean-right :effect (and (right) (not (left))))`,
    count,
    "(and (left) (right) (forall (?x) (on ?x)))",
  );
const tooWide = task("(:action tie :parameters (?a ?b ?c ?d ?e ?f) :effect (link ?a ?b ?c ?d ?e ?f))", 60, "(left)");

test.each([false, true])("an exhausted search proves that no plan exists (optimal: %s)", async (optimal) => {
  expect(await findPlan(...switches(5), { optimal })).toEqual({ status: "unsolvable", expanded: 3 * 2 ** 5 });
});

test.each([
  ["greedy search", switches(40), false],
  ["A*", switches(40), true],
  ["grounding", tooWide, false],
])("%s stops at either limit, and when aborted", async (_, [model, problem], optimal) => {
  const limited = (options) => findPlan(model, problem, { optimal, ...options });
  expect(await limited({ timeLimit: 0.03 })).toMatchObject({ status: "gave-up", limit: "time" });
  expect(await limited({ memoryLimit: 0.2 })).toMatchObject({ status: "gave-up", limit: "memory" });
  await expect(limited({ signal: AbortSignal.timeout(20) })).rejects.toMatchObject({ name: "TimeoutError" });
});

test("a limit must be positive", async () => {
  await expect(findPlan(...switches(1), { timeLimit: 0 })).rejects.toThrow("--time-limit, in seconds,");
  await expect(findPlan(...switches(1), { memoryLimit: Number.NaN })).rejects.toThrow("--memory-limit, in megabytes,");
});
