import { expect, test } from "vitest";
import { literalsIn } from "../../src/core/formula.js";
import { propertyText, readDomain, readProblem, readProperties, refuseConstraints } from "../../src/pddl/index.js";

const domain = readDomain({
  name: "d",
  text: "(define (domain d) (:types box) (:predicates (open ?b - box) (always ?b - box) (possible) (at ?a ?b)))",
});
const objects = new Map([
  ["a", "box"],
  ["end", "box"],
]);
const read = (...texts) =>
  readProperties(
    texts.map((text) => ({ name: "p.pddl", text })),
    domain,
    objects,
  ).map((one) => [one.name, propertyText(one, domain)]);

test("a forall may stand around a preference or inside it, and one name is one property", () => {
  const each = "(forall (?b - box) (at-most-once (open ?b)))";
  expect(read("(:constraints (forall (?b - box) (preference p (at-most-once (open ?b)))))")).toEqual([["p", each]]);
  expect(read(`\ufeff; (\r\n(:CONSTRAINTS (Preference P ${each}))`, `(preference p ${each})`)).toEqual([["p", each]]);
  expect(read(`(preference p ${each}) (preference p (always (open a)))`)).toEqual([
    ["p", `(and ${each} (always (open a)))`],
  ]);
});

test("unnamed constraints get names that are free", () => {
  const found = read(
    "(:constraints (always (open a)) (preference constraint-1 (always (open a))) (preference (always (open a))))",
  );
  expect(found.map(([name]) => name)).toEqual(["constraint-2", "constraint-1", "constraint-3"]);
});

test("a predicate may have an operator's name", () => {
  for (const text of [
    "(always (always a))",
    "(always (possible))",
    "(always (at end a))",
    "(always (possible (possible)))",
  ])
    expect(read(text)).toEqual([["constraint-1", text]]);
});

test("possible may stand under forall and imply", () => {
  expect(read("(always (forall (?b - box) (imply (open ?b) (possible (open a)))))")[0][1]).toBe(
    "(forall (?b - box) (always (imply (open ?b) (possible (open a)))))",
  );
});

test.each([
  ["(sometime (open a))", 'constraints with "sometime" are not supported'],
  ["(at end (open a))", '"at end"'],
  ["(within 5 (open a))", '"within"'],
  ["(always (sometime-after (open a) (open a)))", '"sometime-after"'],
  ["(always (not (possible (open a))))", "possible cannot stand inside a condition"],
  ["(possible (open a))", "put it inside (always ...)"],
  ["(not (open a))", "put it inside (always ...)"],
  ["(alway (open a))", "did you mean always"],
  ["(sometime-before (open a))", "found 1 part"],
  ["(always (open b))", "p.pddl:1:15: object b is not declared"],
  ["(:constraint (always (open a)))", "did you mean :constraints"],
])("%s is refused", (text, message) => expect(() => read(text)).toThrow(message));

test("a problem's own constraints are read for verify, and refused for a plan", () => {
  const text = `(define (problem p) (:objects a - box) (:init) (:constraints (preference q (always (open a))))
    (:metric minimize (* 2 (is-violated q))))`;
  expect(readProblem({ name: "p", text }, domain).minimizesCost).toBe(false);
  expect(read(text)).toEqual([["q", "(always (open a))"]]);
  expect(() => refuseConstraints({ name: "p", text })).toThrow("trajectory constraints");
});

test("a goal's preferences are passed over for verify, and refused for a plan", () => {
  const goal = "(and (open a) (preference q (not (open a))) (forall (?b - box) (preference (open ?b))))";
  const source = { name: "p", text: `(define (problem p) (:objects a - box) (:init) (:goal ${goal}))` };
  expect(literalsIn(readProblem(source, domain).goal)).toEqual([{ atom: ["open", "a"], positive: true }]);
  expect(() => refuseConstraints(source)).toThrow("p:1:69: preferences in a goal are not supported");
});
