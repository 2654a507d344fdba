import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { judge } from "../../../src/llm/judge/index.js";
import { jsonLines } from "../../../src/llm/output/text.js";
import { FAULTS } from "../../../src/llm/plans/faults.js";
import { labelledPlans } from "../../../src/llm/plans/index.js";
import { readDomain, readPlan, readProblem } from "../../../src/pddl/index.js";
import { checkPlan } from "../../../src/planning/index.js";
import { mockServer, scratch } from "../support.js";

/** From the very text that a judge sees. */
function isValid(input, output) {
  const [, domainText, problemText] = input.split(/(?=\(define)/);
  const domain = readDomain({ name: "domain", text: domainText });
  const problem = readProblem({ name: "problem", text: problemText }, domain);
  return checkPlan(domain, problem, readPlan({ name: "plan", text: output }, domain, problem.objects)).valid;
}

function saved(name, text) {
  const path = join(scratch(), name);
  writeFileSync(path, text);
  return path;
}

test.each(["blocksworld", "logistics", "termes"])("the labels in %s hold for the text as written", async (model) => {
  const items = await labelledPlans({ model, tasks: 4 });
  expect(items.map(({ label }) => label)).toEqual([1, 0, 1, 0, 1, 0, 1, 0]);
  for (const { input, output, label } of items) expect(isValid(input, output)).toBe(label === 1);
});

test("faults and places are balanced, and the seed decides", async () => {
  const options = { model: "gripper", tasks: 12, candidates: 2 };
  const items = await labelledPlans(options);
  expect(items.map(({ fault }) => fault).sort()).toEqual([...FAULTS, ...FAULTS].sort());
  expect(items.filter(({ label }) => label === 1)).toHaveLength(6);
  expect(await labelledPlans(options)).toEqual(items);
  expect(await labelledPlans({ ...options, seed: 1 })).not.toEqual(items);
});

const LAMPS = `(define (domain lamps) (:types lamp) (:constants main - lamp) (:predicates (on ?l - lamp) (seen ?l - lamp) (near ?x))
  (:action light :parameters (?l - lamp) :precondition (and (not (on ?l)) (or (= ?l main) (on main))) :effect (on ?l)) ; a (comment
  (:action look :parameters () :precondition (exists (?l - lamp) (on ?l)) :effect (forall (?l - lamp) (when (on ?l) (seen ?l)))))`;
const lamps = (init) => ({
  model: saved("domain.pddl", LAMPS),
  problems: [
    saved(
      "problem.pddl",
      `(define (problem p) (:domain lamps) (:objects door - object a b - lamp) (:init ${init}) (:goal (forall (?l - lamp) (seen ?l))))`,
    ),
  ],
});

test("a domain beyond the planner is walked, and a small one gives what it has", async () => {
  const items = await labelledPlans({ ...lamps("(near door)"), candidates: 3, tasks: 500, maxLength: 4 });
  expect(items.length).toBeGreaterThan(3);
  expect(items.length).toBeLessThan(500);
  for (const { input, outputs, label } of items) {
    expect(outputs.map((output) => isValid(input, output))).toEqual([1, 2, 3].map((place) => place === label));
    expect(new Set(outputs).size).toBe(3);
  }
});

test("a problem in which nothing can change, or none, is refused", async () => {
  const stuck = lamps("(on main) (on a) (on b) (seen main) (seen a) (seen b)");
  await expect(labelledPlans(stuck)).rejects.toThrow(/found no plan/);
  await expect(labelledPlans({ model: stuck.model })).rejects.toThrow(/name a problem/);
});

test("calibration tells a judge that checks plans from one that accepts all", async () => {
  const file = saved("plans.jsonl", jsonLines(await labelledPlans({ model: "gripper", tasks: 3 })));
  const { baseUrl } = await mockServer((prompt, { model }) => {
    const [, input, output] = /<task>(.*)<\/task>.*<response>(.*)<\/response>/s.exec(prompt);
    return `<score>${model === "lenient" || isValid(input, output) ? 5 : 1}</score>`;
  });
  const { summary, labelledBy } = await judge({ file, baseUrl, out: scratch(), models: ["careful", "lenient"] });
  expect(summary.models.map(({ calibration }) => [calibration.accuracy.value, calibration.auc])).toEqual([
    [1, 1],
    [0.5, 0.5],
  ]);
  expect(labelledBy).toEqual(["validator"]);
});
