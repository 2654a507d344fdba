import { expect, it } from "vitest";
import { didYouMean, nearestName } from "../../src/core/suggest.js";

it.each([
  ["mvoe", "move"],
  ["pick_up", "pick-up"],
  ["pickup", "pick-up"],
  ["stacks", "stack"],
  ["unstak", "unstack"],
  ["teleport", undefined],
  ["b", undefined],
])("suggests for %s the name %s", (name, nearest) => {
  expect(nearestName(name, ["a", "move", "pick-up", "unstack", "stack"])).toBe(nearest);
});

it("words a suggestion as the end of a message", () => {
  expect([didYouMean("mov", ["move"]), didYouMean("fly", ["move"])]).toEqual(["; did you mean move?", ""]);
});
