import { expect, test } from "vitest";
import { checkRandom } from "./properties.js";

test("on random hidden domains the model fits every answer, and most often the domain too", async () => {
  const runs = [];
  for (let seed = 0; seed < 27; seed++) runs.push(await checkRandom(seed));
  expect(runs.filter(({ lacking, invented }) => lacking + invented === 0).length).toBeGreaterThanOrEqual(24);
  expect(runs.filter(({ unsafe }) => unsafe > 0)).toEqual([]);
});
