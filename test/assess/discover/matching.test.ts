import { expect, test } from "vitest";
import { matchedByEffects } from "../../../src/assess/discover/matching.js";
import { diffModels } from "../../../src/core/diff.js";
import { modelOf } from "../../../src/core/model.js";
import { readDomain } from "../../../src/pddl/index.js";

const model = (actions: string) =>
  modelOf(
    readDomain({ name: "m", text: `(define (domain d) (:predicates (at ?a) (link ?a ?b) (has ?k)) ${actions})` }),
    "m",
  );
const move = (name: string, parameters: string, precondition: string): string =>
  `(:action ${name} :parameters (${parameters}) :precondition (and (at ?a) ${precondition}) :effect (and (at ?b) (not (at ?a))))`;
const compare = (before: string, after: string) => diffModels(...matchedByEffects(model(before), model(after)));

test("names and the order of parameters do not count, even among capabilities with one effect", () => {
  const before = move("one", "?a ?b", "(link ?a ?b)") + move("two", "?a ?b", "(link ?b ?a)");
  expect(compare(before, move("one", "?b ?a", "(link ?b ?a)") + move("three", "?a ?b", "(link ?a ?b)")).equal).toBe(
    true,
  );
});

test("a parameter that only one side has shows as its precondition", () => {
  const [plain, keyed] = [move("go", "?a ?b", ""), move("walk", "?k ?a ?b", "(has ?k)")];
  const change = { part: "precondition", literal: "(has ?k)" };
  expect(compare(plain, keyed)).toMatchObject({ signatures: [], changes: [{ ...change, change: "added" }] });
  expect(compare(keyed, plain)).toMatchObject({ signatures: [], changes: [{ ...change, change: "removed" }] });
});

test("one name does not pair different effects", () => {
  expect(compare(move("go", "?a ?b", ""), "(:action go :parameters (?a ?b) :effect (has ?a))").signatures).toEqual([
    { kind: "capability", name: "go-before", change: "removed" },
    { kind: "capability", name: "go", change: "added" },
  ]);
});
