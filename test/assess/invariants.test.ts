import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { summary } from "../../src/cli/summary.js";
import { learn } from "../../src/index.js";
import { scratch, textOf } from "../support/cli.js";
import { invariantProperties } from "./invariants-properties.js";

invariantProperties(15);

const TAXI = {
  vocabulary: "benchmarks/invariants/taxi-domain.pddl",
  problems: ["benchmarks/invariants/taxi-problem.pddl"],
  start: "reachable",
  audit: 0,
};

const unfolded = ({ capabilities }) =>
  capabilities.flatMap(({ claims }) => claims.filter((one) => one.status === "open" && !one.folded));

test("all that is open about a taxi folds into one line, which names its invariants", async () => {
  const out = join(scratch(), "out");
  const result = await learn({ ...TAXI, out });
  expect(unfolded(result)).toEqual([]);
  expect(new Set([result, ...result.capabilities].map(({ status }) => status))).toEqual(new Set(["partial"]));
  const [terminal, report] = [await summary(result, out), textOf(out, "report.md")];
  expect(terminal).toContain(
    "Not proved, but 88 open claims make no difference in any state that the agent can reach.",
  );
  expect(report).toContain("88 claims are not proved, but of no consequence");
  expect(terminal + report).not.toMatch(/claims open|claims? not settled|Not ruled out:/);
  expect(terminal).toContain("never change from the start: destination, above, left-of");
  expect(terminal).toContain("if (taxi-at ?a) and (taxi-at ?b), then (= ?a ?b)");
  expect(terminal).toContain("if (passenger-at ?a), then (stand ?a)");
  expect(report).toContain("If the taxi is at cell A and the taxi is at cell B, then cell A is the same as cell B.");
  // It is in model.pddl, so it keeps its sentence and its mark.
  expect(report).toMatch(/- The cell is marked “stand”\. \[– Makes no difference\]/);
});

function corridor(init, options = {}) {
  const [vocabulary, problem] = ["domain.pddl", "problem.pddl"].map((name) => join(scratch(), name));
  writeFileSync(
    vocabulary,
    `(define (domain corridor) (:predicates (at ?x) (next ?x ?y) (exit ?x) (lit ?x) (out))
      (:action walk :parameters (?x ?y) :precondition (and (at ?x) (next ?x ?y)) :effect (and (not (at ?x)) (at ?y)))
      (:action leave :parameters (?x) :precondition (and (at ?x) (exit ?x)) :effect (out)))`,
  );
  writeFileSync(
    problem,
    `(define (problem short) (:domain corridor) (:objects a b c d)
      (:init ${init} (next a b) (next b c) (next c d) (exit c) (lit c)) (:goal (out)))`,
  );
  return learn({ vocabulary, problems: [problem], start: "reachable", audit: 0, ...options });
}

test("of two conditions that always hold together one is needed, so neither folds", async () => {
  const result = await corridor("(at a)");
  expect(unfolded({ capabilities: [result.capabilities[1]] }).map(({ part, literal }) => `${part} ${literal}`)).toEqual(
    ["precondition (exit ?x)", "precondition (lit ?x)"],
  );
  expect(result.invariants.static).toEqual(["next", "exit", "lit"]);
});

test("an invariant that the start breaks is not inferred", async () => {
  const conclusions = async (init) => (await corridor(init)).invariants.rules.map(({ conclusion }) => conclusion);
  expect(await conclusions("(at a)")).toContain("(= ?a ?b)");
  expect(await conclusions("(at a) (at b)")).not.toContain("(= ?a ?b)");
});

test.each([
  ["a capability is left out", { skip: ["leave"] }],
  ["the agent takes any state", { start: "any", budget: 3 }],
])("nothing folds if %s", async (_, options) => {
  const result = await corridor("(at a)", options);
  expect(unfolded(result)).not.toEqual([]);
  expect(JSON.stringify(result)).not.toMatch(/folded|invariants/);
});
