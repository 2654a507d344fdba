import { expect, it } from "vitest";
import { Aliasing } from "../../src/core/aliasing.js";
import { VOCABULARY } from "./arbitrary.js";

const types = { "?a": "car", "?b": "object", "?c": "boat", "?d": "tree" };
const parameters = Object.entries(types).map(([name, type]) => ({ name, type }));
const none = Aliasing.none(VOCABULARY, { name: "act", parameters });

it("leads a group by its constant, or else by its first parameter", () => {
  expect(none.merge("?b", "?a")?.args).toEqual(["?a", "?a", "?c", "?d"]);
  expect(none.merge("?b", "?a")?.merge("?b", "beetle")?.args).toEqual(["beetle", "beetle", "?c", "?d"]);
});

it("merges parameters whose types share a subtype", () => {
  expect(none.merge("?a", "?c")?.typesOf("?a")).toEqual(["car", "boat"]);
});

it("refuses what no object could be", () => {
  expect(none.merge("beetle", "oak")).toBeUndefined();
  expect(none.merge("?c", "beetle")).toBeUndefined();
  expect(none.merge("?a", "?b")?.merge("?b", "?d")).toBeUndefined();
});

it("unifies atoms of one predicate, through several equalities at once", () => {
  expect(none.unify(["q", "?a", "?b"], ["q", "?b", "?c"])?.apply(["q", "?c", "?d"])).toEqual(["q", "?a", "?d"]);
  expect(none.unify(["p", "?a"], ["other", "?a"])).toBeUndefined();
});
