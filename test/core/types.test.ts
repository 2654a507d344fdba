import { expect, it } from "vitest";
import { commonSubtype, eitherType, isA, membersOf, objectsOfType } from "../../src/core/types.js";
import { VOCABULARY } from "./arbitrary.js";

const { types, constants } = VOCABULARY;

it.each([
  ["duck", "car", true],
  ["duck", "boat", true],
  ["car", "duck", false],
  ["tree", "object", true],
  ["object", "tree", false],
  ["duck", "(either boat tree)", true],
  ["(either boat tree)", "boat", false],
  ["(either car duck)", "car", true],
])("decides whether every %s is a %s", (type, wanted, verdict) => {
  expect(isA(types, type, wanted)).toBe(verdict);
});

it.each([
  [["object", "car"], "car"],
  [["car", "boat"], "duck"],
  [["(either boat tree)", "(either car tree)"], "tree"],
  [["car", "tree"], undefined],
])("finds the common subtype of %j", (wanted, common) => {
  expect(commonSubtype(types, wanted)).toBe(common);
});

it("builds an either type and takes it apart", () => {
  expect(eitherType(["car"])).toBe("car");
  expect(membersOf(eitherType(["car", "tree"]))).toEqual(["car", "tree"]);
});

it("lists the objects of a type and its subtypes", () => {
  expect(objectsOfType(types, new Map([...constants, ["donald", "duck"]]), "car")).toEqual(["beetle", "donald"]);
});
