import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { describeSelection } from "../../src/cli/llm/select.js";
import { select } from "../../src/llm/select/select.js";
import { dataDir, hasData } from "../support/data.js";

test("the baseline says when its assertions together break the limit", async () => {
  const matrix = {
    labels: [1, 1, 1, 1, 0],
    passes: [
      [0, 1, 0],
      [1, 0, 0],
      [1, 1, 1],
      [1, 1, 1],
      [0, 0, 0],
    ],
  };
  expect(await select({ matrix, method: "baseline" })).toMatchObject({
    selected: [0, 1],
    falseFailureRate: 0.5,
    feasible: false,
  });
});

test("a limit is met exactly, whatever the rounding", async () => {
  const matrix = { labels: Array(100).fill(0), passes: Array.from({ length: 100 }, (_, at) => [Number(at >= 7)]) };
  expect(await select({ matrix, method: "cov", alpha: 0.07 })).toMatchObject({
    feasible: true,
    falseFailureRate: null,
  });
});

test("an unknown verdict counts against its assertion, and an ungraded output not at all", async () => {
  const result = await select({
    matrix: {
      labels: [0, 1, null],
      passes: [
        [null, 0],
        [1, null],
        [0, 0],
      ],
    },
    method: "cov",
  });
  expect(result).toMatchObject({
    status: "infeasible",
    bestCoverage: 0,
    selected: [],
    unknownVerdicts: 2,
    ungraded: 1,
  });
  expect(describeSelection(result)).toMatch(/^Infeasible.*\nThe best coverage possible is 0\.000/);
});

test.each([
  [{ labels: [0, 1], passes: [[1]] }, "passes has 1 rows, but there are 2 labels"],
  [{ labels: [0, 1], passes: [[1], [1, 0]] }, "passes[1] has 2 entries"],
  [{ labels: [2], passes: [[1]] }, "labels[0]: expected 1, 0 or null"],
  [{ labels: [1], passes: [[1]], subsumes: [[0, 1]] }, "the assertions are 0 to 0"],
  [{ labels: [null], passes: [[1]] }, "no output is graded"],
  [{ format: 2, labels: [1], passes: [[1]] }, "reads format 1"],
])("%j is refused", (matrix, message) => expect(select({ matrix, method: "cov" })).rejects.toThrow(message));

describe.skipIf(!hasData("judges"))("SPADE's eight pipelines, graded by its authors", () => {
  test.each([
    ["baseline", [20, 12, 37, 32, 20, 14, 7, 26]],
    ["cov", [2, 1, 4, 1, 2, 2, 2, 1]],
    ["sub", [39, 23, 35, 58, 44, 19, 12, 26]],
  ])("%s", async (method, expected) => {
    const folder = join(dataDir, "data/judges/spade");
    const results = [];
    for (const name of readdirSync(folder).sort()) results.push(await select({ matrix: join(folder, name), method }));
    expect(results.map(({ objective, selected }) => (method === "sub" ? objective : selected.length))).toEqual(
      expected,
    );
    if (method === "baseline") return;
    for (const { coverage, falseFailureRate } of results) {
      expect(coverage).toBeGreaterThanOrEqual(0.6);
      expect(falseFailureRate).toBeLessThanOrEqual(0.25);
    }
  });
});
