import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { type Model, modelOf } from "../../src/core/model.js";
import { vocabularyOf } from "../../src/core/vocabulary.js";
import { readVocabulary, writeModel, writeVocabulary } from "../../src/pddl/index.js";
import { action, modelWith } from "../core/arbitrary.js";
import { domain, LIFT, model, problem, TRIP } from "./samples.js";

const reread = (text: string): Model => modelOf(domain(text), "written");

describe("writeModel", () => {
  it("writes tidy PDDL with notes as comments", () => {
    const lift = reread(LIFT);
    const board = lift.actions[1];
    const notes = {
      header: ["A lift"],
      actions: new Map([["board", ["exact"]]]),
      literals: new Map([[board.precondition[0], "query 3"]]),
    };
    expect(writeModel({ ...lift, actions: [board] }, notes)).toBe(`; A lift
(define (domain lift)
  (:requirements :strips :typing)
  (:types
    floor person - object)
  (:constants
    lobby - floor)
  (:predicates
    (at ?f - floor)
    (link ?a ?b - floor)
    (inside ?p - person))

  ; exact
  (:action board
    :parameters (?p - person)
    :precondition (and
      (at lobby) ; query 3
    )
    :effect (and
      (inside ?p))))
`);
  });

  it("leaves an untyped domain untyped", () => {
    const text = writeModel(model("(:constants c) (:predicates (p ?x)) (:action a :parameters (?x ?y))"));
    expect(text).not.toMatch(/typ| - /);
    expect(text).toContain(":parameters (?x ?y)");
  });

  it.each([
    [":precondition (p) :effect (not (p))", ":strips"],
    [":precondition (not (p))", ":strips :negative-preconditions"],
    [":parameters (?x ?y) :precondition (= ?x ?y)", ":strips :equality"],
    [":effect (increase (total-cost) 1)", ":strips :action-costs"],
  ])("requires what %s uses", (body, requirements) => {
    const text = writeModel(model(`(:requirements :adl) (:predicates (p)) (:action a ${body})`));
    expect(text).toContain(`(:requirements ${requirements})`);
    expect(text.includes("(total-cost) - number")).toBe(body.includes("increase"));
  });

  it("keeps functions, so that a problem with costs still reads", () => {
    const text = writeModel(reread(LIFT.replace("(:action", "(:functions (total-cost) (toll ?f - floor)) (:action")));
    expect(text).toContain("(toll ?f - floor) - number");
    expect(problem(TRIP.replace("(:init", "(:init (= (toll attic) 3)"), text).values.get("toll attic")).toBe(3);
  });

  it("reads back as the same model, whatever the notes hold", () => {
    const cost = fc.array(fc.oneof(fc.double({ min: 0, max: 1e30, noNaN: true }), fc.constant(["toll", "?x"])));
    const note = fc.string({ unit: fc.constantFrom("\n", "\r", "\u2028", "\0", "(", ")", ";", " ", "x") });
    const functions = model("(:functions (total-cost) (toll ?a))").functions;
    const property = fc.property(fc.array(fc.tuple(action, cost), { maxLength: 3 }), note, (drawn, text) => {
      const actions = drawn.map(([action, cost], index) => ({ ...action, name: `act${index}`, cost }));
      const original = { ...modelWith(...actions), functions };
      const literals = actions.flatMap(({ precondition, effect }) => [...precondition, ...effect]);
      const written = writeModel(original, {
        header: [text],
        actions: new Map([["act0", [text, text]]]),
        literals: new Map(literals.map((literal) => [literal, text])),
      });
      expect(reread(written)).toEqual(original);
      expect(readVocabulary({ name: "v", text: writeVocabulary(original) })).toEqual(vocabularyOf(original));
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe("writeVocabulary", () => {
  it("gives away nothing of what a model's actions do", () => {
    expect(writeVocabulary(reread(LIFT))).not.toMatch(/precondition|effect/);
  });
});
