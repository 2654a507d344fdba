import fc from "fast-check";
import { expect, it } from "vitest";
import { literalText } from "../../src/core/atom.js";
import { domainOf, modelOf } from "../../src/core/model.js";
import { model, refusal } from "../pddl/samples.js";
import { action, modelWith } from "./arbitrary.js";

const actionWith = (body: string) => model(`(:predicates (p) (q)) (:action act ${body})`).actions[0];

it.each([
  ["(not (not (p)))", ["(p)"]],
  ["(not (or (p) (not (q))))", ["(not (p))", "(q)"]],
  ["(or (and (p) (q)))", ["(p)", "(q)"]],
])("sees the conjunction in %s", (condition, literals) => {
  expect(actionWith(`:precondition ${condition}`).precondition.map(literalText)).toEqual(literals);
});

it.each([
  [":precondition (or (p) (q))", "a disjunction"],
  [":precondition (not (and (p) (q)))", "a disjunction"],
  [":precondition (exists (?x) (p))", "a disjunction or quantifier"],
  [":effect (and (p) (when (p) (q)))", "a conditional"],
])("refuses %s as outside the model class", (body, feature) => {
  expect(refusal(() => actionWith(body))).toContain(`domain.pddl: action act has ${feature}`);
});

it("turns a model into a domain and back", () => {
  const property = fc.property(action, (drawn) => {
    expect(modelOf(domainOf(modelWith(drawn)), "source")).toEqual(modelWith(drawn));
  });
  fc.assert(property, { seed: 1 });
});
