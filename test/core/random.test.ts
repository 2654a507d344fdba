import { expect, it } from "vitest";
import { pick, seeded, shuffled } from "../../src/core/random.js";

it("gives the same numbers for the same seed only", () => {
  expect(seeded(7)()).toBe(seeded("7")());
  expect(seeded(7)()).not.toBe(seeded(8)());
});

it("can pick every item and shuffle into every order, leaving its input alone", () => {
  const [random, items] = [seeded(1), ["a", "b", "c"]];
  const outcomes = (draw: () => string): string[] => [...new Set(Array.from({ length: 100 }, draw))].sort();
  expect(outcomes(() => shuffled(random, items).join(""))).toEqual(["abc", "acb", "bac", "bca", "cab", "cba"]);
  expect(outcomes(() => pick(random, items))).toEqual(items);
});
