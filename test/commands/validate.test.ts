import { expect, test } from "vitest";
import { validationLines } from "../../src/cli/plan-text.js";
import { validate } from "../../src/commands/validate.js";
import { scratch } from "./plan-support.js";

const { file } = scratch();
const model = file(
  "house.pddl",
  `(define (domain house) (:requirements :adl :action-costs) (:types lamp door)
    (:predicates (lit ?l - lamp) (wired ?l - lamp) (open ?d - door) (out))
    (:functions (total-cost) (weight ?d - door))
    (:action cut-power :effect (and (forall (?l - lamp) (when (wired ?l) (not (lit ?l)))) (increase (total-cost) 0.1)))
    (:action blow :parameters (?l - lamp) :precondition (not (wired ?l)) :effect (not (lit ?l)))
    (:action push :parameters (?d - door) :effect (and (open ?d) (increase (total-cost) (weight ?d))))
    (:action leave :precondition (and (forall (?l - lamp) (not (lit ?l))) (exists (?d - door) (open ?d))) :effect (out)))`,
);
const problem = file(
  "night.pddl",
  `(define (problem night) (:domain house) (:objects bulb candle - lamp front back - door)
    (:init (lit bulb) (lit candle) (wired bulb) (= (weight front) 0.2)) (:goal (out)) (:metric minimize (total-cost)))`,
);
const check = (text) => validate({ model, problem, plan: file("steps.plan", text) });
const said = async (text) => validationLines(await check(text));

test("a valid plan in an ADL domain has its cost", async () => {
  const text = "0: (CUT-POWER) [1]\r\n\r\n1: (blow candle)\r\n2: (push front)\r\n3: (leave)\r\n; cost = 7";
  expect(await said(text)).toEqual(["The plan is valid: 4 steps, cost 0.3."]);
});

test("the failing step is named with all that it misses", async () => {
  expect(await said("(cut-power) (leave) (push front)")).toEqual([
    "The plan is invalid: step 2, (leave), cannot be carried out.",
    "  missing (not (lit candle))",
    "  missing (exists (?d - door) (open ?d))",
  ]);
  expect(await check("(blow bulb)")).toMatchObject({
    valid: false,
    executed: 0,
    failedStep: ["blow", "bulb"],
    fault: "precondition",
    missing: ["(not (wired bulb))"],
  });
});

test("an empty plan misses the goal", async () => {
  expect(await said("")).toEqual(["The plan is invalid: the goal does not hold after its 0 steps.", "  missing (out)"]);
});

test("a step whose cost has no value cannot be taken", async () => {
  expect(await check("(push back)")).toMatchObject({ valid: false, fault: "cost", missing: ["(weight back)"] });
});

test("a step that is not of the domain is bad input, with its place", async () => {
  await expect(check("(leave)\n(psuh front)")).rejects.toThrow(/steps\.plan:2:2: action psuh .* push/);
  await expect(check("(push bulb)")).rejects.toThrow("expected type door");
});
