import { expect, it } from "vitest";
import { atomKey, atomOfKey, literalText, substitute } from "../../src/core/atom.js";

it("gives different atoms different keys, and gets them back", () => {
  expect(atomKey(["link", "a", "bc"])).not.toBe(atomKey(["link", "ab", "c"]));
  expect(atomOfKey(atomKey(["link", "a", "bc"]))).toEqual(["link", "a", "bc"]);
});

it("writes a literal as PDDL", () => {
  const texts = [true, false].map((positive) => literalText({ atom: ["at", "?x"], positive }));
  expect(texts).toEqual(["(at ?x)", "(not (at ?x))"]);
});

it("substitutes all terms at once, and never the predicate", () => {
  const binding = new Map(Object.entries({ "?x": "?y", "?y": "?x", at: "other" }));
  expect(substitute(["at", "?x", "?y", "hall"], binding)).toEqual(["at", "?y", "?x", "hall"]);
});
