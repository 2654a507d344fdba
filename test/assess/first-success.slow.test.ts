import { expect, it } from "vitest";
import { modelOf } from "../../src/core/model.js";
import { readProblem } from "../../src/pddl/index.js";
import { assess, domainFrom, verdictFrom } from "../support/assess.js";
import { expectExact } from "./properties.js";

const PREDICATES = "(:predicates (red ?x) (wet ?x) (hot ?x) (big ?x) (near ?x ?y))";
const action = (name, precondition, parameters = "?a ?b ?c ?d") =>
  `(:action ${name} :parameters (${parameters}) :precondition (and ${precondition}) :effect (big ?a))`;
const yard = (...actions) => domainFrom(`(define (domain yard) ${PREDICATES} ${actions.join(" ")})`);

function failuresBeforeSuccess({ exchanges }, name) {
  const outcomes = exchanges.flatMap(({ query, answer }) =>
    query.plan.slice(0, answer.executed + 1).flatMap(([own], at) => (own === name ? at < answer.executed : [])),
  );
  expect(outcomes).toContain(true);
  return outcomes.indexOf(true);
}

it.each([
  "(= ?a ?b) (= ?c ?d) (red ?a) (not (wet ?c))",
  "(= ?a ?c) (near ?a ?b) (not (red ?a)) (not (wet ?b)) (not (hot ?d))",
  "(= ?a ?b) (not (= ?c ?d)) (near ?a ?c) (not (near ?c ?a))",
])("learns an action that needs %s", async (precondition) => {
  const domain = yard(action("mix", precondition));
  expectExact(modelOf(domain, "yard"), await assess(domain));
});

it("copies what a similar action needed", async () => {
  const obstacles = "(near ?a ?b) (not (wet ?c)) (not (hot ?d))";
  const verdict = await assess(yard(action("mix", `${obstacles} (red ?a)`), action("stir", `${obstacles} (red ?c)`)));
  expect(failuresBeforeSuccess(verdict, "mix")).toBeGreaterThan(3);
  expect(failuresBeforeSuccess(verdict, "stir")).toBe(1);
});

it("tries the problem's initial state, and those that the known actions lead to", async () => {
  const flags = Array.from({ length: 24 }, (_, at) => `(f${at})`);
  const [on, off] = [flags.slice(0, 12), flags.slice(12)];
  const domain = domainFrom(`(define (domain panel) (:predicates ${flags.join(" ")} (armed) (fired))
    (:action arm :precondition (and ${on.join(" ")} ${off.map((flag) => `(not ${flag})`).join(" ")}) :effect (armed))
    (:action fire :precondition (and (armed) ${on.join(" ")} ${off.map((flag) => `(not ${flag})`).join(" ")})
      :effect (fired)))`);
  const text = `(define (problem p) (:domain panel) (:init ${on.join(" ")}) (:goal (fired)))`;
  const verdict = await assess(domain, { problems: [readProblem({ name: "p.pddl", text }, domain)], searchLimit: 40 });
  expectExact(modelOf(domain, "panel"), verdict);
});

it("uses the whole search limit on states that are not known to fail", async () => {
  const domain = yard(action("never", "(red ?a) (not (red ?a))", "?a ?b"));
  const { exchanges } = await assess(domain, { searchLimit: 130 });
  expect(exchanges).toHaveLength(130);
  expect(new Set(exchanges.map(({ query }) => JSON.stringify([query.plan, query.state.toSorted()]))).size).toBe(130);
  expect((await verdictFrom(domain, exchanges)).record.capabilities[0].failures).toBe(130);
});
