import { describe, expect, it } from "vitest";
import { LIFT, problem, refusal, TRIP } from "./samples.js";

const COSTLY = LIFT.replace("(:action", "(:functions (total-cost) (length ?a ?b - floor)) (:action");
const withFacts = (facts: string): string => TRIP.replace("(:init", `(:init ${facts}`);

describe("a problem", () => {
  it("has the domain's constants among its objects", () => {
    expect(problem(TRIP)).toEqual({
      name: "trip",
      objects: new Map(Object.entries({ lobby: "floor", attic: "floor", cellar: "floor", ada: "person" })),
      init: [
        ["at", "lobby"],
        ["link", "lobby", "attic"],
      ],
      goal: { kind: "atom", atom: ["at", "attic"] },
      values: new Map(),
      minimizesCost: false,
    });
  });

  it.each([
    ["upper case", TRIP.toUpperCase()],
    ["a fact twice", withFacts("(AT lobby)")],
    ["a false fact", withFacts("(not (at attic))")],
    ["facts inside and", TRIP.replace("(at lobby)", "(and (at lobby))")],
    ["a constant repeated", TRIP.replace("attic cellar", "LOBBY attic cellar")],
    ["an object repeated", TRIP.replace("attic cellar", "attic cellar attic")],
    ["a type without objects", TRIP.replace("- person", "- person - floor")],
    ["another domain's name", TRIP.replace("(:domain lift)", "(:domain elevator) (:requirements :adl)")],
    ["the goal first", TRIP.replace("(:goal (at attic))", "").replace("(:domain", "(:goal (at attic)) (:domain")],
    ["a metric that counts steps", TRIP.replace("(:goal", "(:metric minimize (total-time)) (:goal")],
    ["its domain in the same file", LIFT + TRIP],
  ])("reads the same with %s", (_, text) => {
    expect(problem(text)).toEqual(problem(TRIP));
  });

  it.each(["", "(:objects) (:init) (:goal)", "(:goal ())"])("needs no objects, facts or goal: '%s'", (body) => {
    const { objects, init, goal } = problem(`(define (problem p) ${body})`);
    expect([[...objects.keys()], init, goal]).toEqual([["lobby"], [], { kind: "and", operands: [] }]);
  });

  it("keeps apart atoms whose letters run the same", () => {
    const text = "(define (problem p) (:objects a bc ab c - floor) (:init (link a bc) (link ab c)))";
    expect(problem(text).init).toHaveLength(2);
  });

  it("keeps an ill-typed fact", () => {
    expect(problem(withFacts("(at ada)")).init).toContainEqual(["at", "ada"]);
  });

  it.each([
    ["declares", COSTLY],
    ["leaves out", LIFT],
  ])("has costs, with a vocabulary that %s the functions", (_, vocabulary) => {
    const text = withFacts("(= (total-cost) 0) (= (length lobby attic) 3)");
    const { values, minimizesCost } = problem(
      text.replace("(:goal", "(:metric minimize (total-cost)) (:goal"),
      vocabulary,
    );
    expect(Object.fromEntries(values)).toEqual({ "total-cost": 0, "length lobby attic": 3 });
    expect(minimizesCost).toBe(true);
  });
});

describe("a faulty problem", () => {
  it.each([
    ["ada - person", "P - person p - floor", ":3:45: duplicate object p: p - floor is already declared as P - person"],
    ["ada - person", "Ada ada - person", "(names ignore case)"],
    ["ada - person", "lobby - person", "already declared as the domain's constant lobby - floor"],
    ["ada - person", "ada - persons", "did you mean person?"],
    ["ada - person", "ada – person", "typographic dash"],
    ["attic cellar", "attic, cellar", `expected an object's name, but found "attic,"`],
    ["(at lobby)", "(at atic)", ":4:14: object atic is not declared; did you mean attic?"],
    ["(at lobby)", "(at ?x)", "variable ?x is not declared"],
    ["(at lobby)", "(at)", "takes 1 argument, but has 0"],
    ["(at lobby)", "(at lobby) (not (at lobby))", "(at lobby) is given as both true and false"],
    ["(at lobby)", "(= (lenght lobby attic) 1)", "did you mean length?"],
    ["(at lobby)", "(= (total-cost) 1) (= (total-cost) 2)", "(total-cost) already has the value 1"],
    ["(at lobby)", "(= (total-cost) 1,5)", 'expected a number that is not negative, but found "1,5"'],
    ["(at lobby)", "(at 10 (at lobby))", "timed initial literals are not supported"],
    ["(at lobby)", "(or (at lobby) (at attic))", "uncertain initial states"],
    ["(at attic)", "(at attic) (inside ada)", "several inside (and ...)"],
    ["(:goal", "(:goal (at lobby)) (:goal", "expected one :goal"],
    ["(:goal", "(:metric maximize (total-cost)) (:goal", "metrics other than minimize (total-cost)"],
    ["(:domain lift)", "(:domain lift (:init (at attic)))", 'expected a name, but found "(:init ...)"'],
  ])("with %s as %s is refused", (from, to, message) => {
    expect(refusal(() => problem(TRIP.replace(from, to), COSTLY))).toContain(message);
  });
});
