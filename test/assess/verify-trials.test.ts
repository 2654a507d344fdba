import { expect, test } from "vitest";
import { Trials } from "../../src/assess/verify/trials.js";
import { readDomain, readProblem, readProperties } from "../../src/pddl/index.js";

const domain = readDomain({ name: "d", text: "(define (domain d) (:predicates (key) (open) (tune)))" });
const problem = readProblem({ name: "p", text: "(define (problem p) (:init))" }, domain);
const [shut] = readProperties([{ name: "q", text: "(always (not (open)))" }], domain, problem.objects);

/** Each step makes the fact of its name true, and the door needs the key. */
function asking(budget = Infinity) {
  let id = 0;
  return async (query) => {
    if (id >= budget) return undefined;
    const names = query.plan.map(([name]) => name);
    const failed = names.findIndex((name, at) => name === "open" && !names.slice(0, at).includes("key"));
    const executed = failed < 0 ? names.length : failed;
    return { id: ++id, purpose: "verify", query, answer: { executed, state: query.plan.slice(0, executed) } };
  };
}

test.each([
  [Infinity, ["key", "open"]],
  [1, ["tune", "key", "tune", "open"]],
])("with a budget of %d, a confirmed counterexample is cut to %j", async (budget, names) => {
  const [trials, ask] = [new Trials(domain.types, problem, { maxPlanLength: 10, confirm: 0 }), asking(budget)];
  const first = await trials.attempt(shut, { plan: [["tune"], ["key"], ["tune"], ["open"]], states: [] }, ask);
  expect(await trials.shortened(shut, first, ask)).toMatchObject({
    kind: "confirmed",
    run: { plan: names.map((name) => [name]) },
  });
});
