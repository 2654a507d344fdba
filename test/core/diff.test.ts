import { describe, expect, it } from "vitest";
import { diffModels } from "../../src/core/diff.js";
import type { Model } from "../../src/core/model.js";
import { model } from "../pddl/samples.js";

/** An action written as `PRECONDITION => EFFECT`. */
function acting(rule: string): Model {
  const [precondition, effect] = rule.split("=>");
  return model(`(:types room ball) (:constants hall yard - room) (:predicates (p ?a) (q ?a ?b))
    (:action act :parameters (?x ?y - room ?b - ball) :precondition (and ${precondition}) :effect (and ${effect}))`);
}

function changes(before: Model, after: Model): string[] {
  return diffModels(before, after).changes.map(({ change, part, literal }) => `${change} ${part} ${literal}`);
}

describe("diffModels", () => {
  it.each([
    ["order and duplicates", "(p ?x) (p ?y) => (p ?b)", "(p ?y) (p ?x) (p ?y) => (p ?b) (p ?b)"],
    ["an add of a required atom", "(p ?x) => (p ?x)", "(p ?x) =>"],
    ["a delete of a false atom", "(not (p ?x)) => (not (p ?x))", "(not (p ?x)) =>"],
    ["a delete of an added atom", "=> (p ?x) (not (p ?x))", "=> (p ?x)"],
    ["an add that types keep from a delete", "(p ?x) => (p ?x) (not (p ?b))", "(p ?x) => (not (p ?b))"],
    [
      "adds that restore the same atom",
      "(q ?x ?y) (q ?y ?x) => (q ?x ?y) (not (q ?x ?x))",
      "(q ?x ?y) (q ?y ?x) => (q ?y ?x) (not (q ?x ?x))",
    ],
    ["two ways never to apply", "(p ?x) (not (p ?x)) => (p ?y)", "(= hall yard) =>"],
    ["terms that an equality merges", "(= ?x ?y) (p ?x) => (p ?b)", "(= ?y ?x) (p ?y) => (p ?b)"],
    ["equalities through a constant", "(= ?x hall) (= ?x ?y) =>", "(= hall ?y) (= hall ?x) =>"],
    ["the order within an inequality", "(not (= ?x ?y)) =>", "(not (= ?y ?x)) =>"],
    ["an inequality that types imply", "(not (= ?x ?b)) =>", "=>"],
    ["an inequality that literals imply", "(p ?x) (not (p ?y)) (not (= ?x ?y)) =>", "(p ?x) (not (p ?y)) =>"],
    ["costs", "=> (increase (total-cost) 3)", "=>"],
  ])("ignores %s", (_, before, after) => {
    expect(diffModels(acting(before), acting(after))).toEqual({ equal: true, changes: [], signatures: [] });
  });

  it.each([
    ["(p ?x) =>", "(not (p ?x)) =>", ["removed precondition (p ?x)", "added precondition (not (p ?x))"]],
    ["=>", "(not (= hall ?x)) =>", ["added precondition (not (= ?x hall))"]],
    ["(p ?x) => (p ?x) (not (p ?y))", "(p ?x) => (not (p ?y))", ["removed effect (p ?x)"]],
    ["(p ?x) => (not (p hall))", "(p ?x) => (not (p hall)) (p ?x)", ["added effect (p ?x)"]],
    ["(p ?x) => (p ?y)", "(p ?x) (not (p ?x)) => (p ?y)", ["added precondition (not (p ?x))"]],
  ])("tells %s from %s", (before, after, expected) => {
    expect(changes(acting(before), acting(after))).toEqual(expected);
  });

  it("matches parameters by position, and reports in the later names", () => {
    const named = (parameters: string): Model =>
      model(`(:predicates (p ?a)) (:action act :parameters (${parameters}) :effect (p ?x))`);
    expect(diffModels(named("?x ?y"), named("?x ?other")).equal).toBe(true);
    expect(changes(named("?x ?y"), named("?y ?x"))).toEqual(["removed effect (p ?y)", "added effect (p ?x)"]);
  });

  it("lists capabilities and predicates that came, went or changed their parameters", () => {
    const before = model("(:types a b) (:predicates (p ?x - a) (q)) (:action old) (:action act :effect (q))");
    const after = model("(:types a b) (:predicates (p ?x - b) (q)) (:action new) (:action act :parameters (?x))");
    expect(diffModels(before, after)).toEqual({
      equal: false,
      changes: [],
      signatures: [
        { kind: "capability", name: "old", change: "removed" },
        { kind: "capability", name: "act", change: "parameters" },
        { kind: "capability", name: "new", change: "added" },
        { kind: "predicate", name: "p", change: "parameters" },
      ],
    });
  });

  it("compares a parameter's type by the objects that it admits", () => {
    const typed = (declarations: string, type: string): Model =>
      model(`${declarations} (:action act :parameters (?x - ${type}))`);
    const equal = (before: Model, after: Model): boolean => diffModels(before, after).equal;
    expect(equal(typed("(:types a b)", "(either a b)"), typed("(:types b a c)", "(either b a)"))).toBe(true);
    expect(equal(typed("(:types a - b)", "b"), typed("(:types a b)", "b"))).toBe(false);
    const constant = (type: string): Model => typed(`(:types a b) (:constants c - ${type})`, "a");
    expect(equal(constant("a"), constant("b"))).toBe(false);
  });
});
