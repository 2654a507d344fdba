import { expect, it } from "vitest";
import { apply } from "../../src/core/semantics.js";
import { sections } from "../pddl/samples.js";

/** The state after `(act a)` from the state in which only lamp `a` is lit, if the step applies. */
function after(body: string): string[] | undefined {
  const { types, constants, actions } = sections(`(:types lamp ghost) (:constants a b - lamp) (:predicates (lit ?x))
    (:action act :parameters (?x - lamp) ${body})`);
  const state = new Set(["lit a"]);
  if (apply({ types, objects: constants, state }, actions[0], ["a"])) return [...state].sort();
  expect([...state]).toEqual(["lit a"]);
  return undefined;
}

it.each([
  ["(and (lit ?x) (not (lit b)) (= ?x a))", true],
  ["(= ?x b)", false],
  ["(or (lit b) (lit a))", true],
  ["(or)", false],
  ["(imply (lit b) (or))", true],
  ["(imply (lit a) (lit b))", false],
  ["(forall (?x - lamp) (lit ?x))", false],
  ["(exists (?y ?z - lamp) (and (lit ?y) (not (lit ?z))))", true],
  ["(forall (?g - ghost) (lit ?g))", true],
  ["(exists (?g - ghost) (and))", false],
])("decides %s", (condition, applies) => {
  expect(after(`:precondition ${condition} :effect (lit b)`)).toEqual(applies ? ["lit a", "lit b"] : undefined);
});

it("leaves true an atom that is both added and deleted", () => {
  expect(after(":effect (and (lit ?x) (not (lit a)))")).toEqual(["lit a"]);
});

it("judges every conditional effect in the state before the step", () => {
  const toggle = "(and (when (lit ?y) (not (lit ?y))) (when (not (lit ?y)) (lit ?y)))";
  expect(after(`:effect (forall (?y - lamp) ${toggle})`)).toEqual(["lit b"]);
});
