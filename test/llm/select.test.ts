import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { describeSelection } from "../../src/cli/llm/select.js";
import { seeded } from "../../src/core/random.js";
import { select } from "../../src/llm/select/select.js";
import { dataDir } from "../support/data.js";
import { forSeeds } from "../support/property.js";

function randomMatrix(random, outputs, assertions, failing) {
  const each = (length, make) => Array.from({ length }, (_, index) => make(index));
  const labels = each(outputs, (index) => index % 2);
  const passes = labels.map((label) => each(assertions, () => Number(random() > failing[label])));
  return { labels, passes, subsumes: each(assertions, () => each(2, () => Math.floor(random() * assertions))) };
}

test("the optimum, or the best coverage, is that of trying every set", async () => {
  const seen = new Set();
  await forSeeds(24, async (seed) => {
    const random = seeded(seed);
    const matrix = randomMatrix(random, 16, 6, [0.25, 0.15]);
    const method = random() < 0.5 ? "cov" : "sub";
    const all = [0, 1, 2, 3, 4, 5];
    const sets = Array.from({ length: 64 }, (_, bits) => all.filter((one) => bits & (1 << one)));
    const rate = (set, label) =>
      matrix.passes.filter((row, at) => matrix.labels[at] === label && set.some((one) => !row[one])).length / 8;
    const left = (set) =>
      all.filter((one) => !set.includes(one) && !matrix.subsumes.some(([a, b]) => b === one && set.includes(a)));
    const allowed = sets.filter((set) => rate(set, 1) <= 0.25);
    const costs = allowed
      .filter((set) => rate(set, 0) >= 0.6)
      .map((set) => set.length + (method === "sub" ? left(set).length : 0));
    const best = Math.max(...allowed.map((set) => rate(set, 0)));
    const result = await select({ matrix, method });
    seen.add(`${method} ${result.status}`);
    expect(result).toMatchObject({ coverage: rate(result.selected, 0), falseFailureRate: rate(result.selected, 1) });
    expect(result).toMatchObject(
      costs.length > 0
        ? { status: "done", feasible: true, objective: Math.min(...costs) }
        : { status: "infeasible", feasible: false, bestCoverage: best, coverage: best },
    );
  });
  expect(seen.size).toBe(4);
});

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

test("a hard case is never called optimal, and can be stopped", async () => {
  const matrix = randomMatrix(seeded(1), 600, 200, [0.03, 0.01]);
  expect((await select({ matrix, method: "cov", timeLimit: 0.2 })).status).toBe("time-limit");
  await expect(select({ matrix, method: "cov", signal: AbortSignal.timeout(200) })).rejects.toMatchObject({
    name: "TimeoutError",
  });
});

test.each([
  [{ labels: [0, 1], passes: [[1]] }, "passes has 1 rows, but there are 2 labels"],
  [{ labels: [0, 1], passes: [[1], [1, 0]] }, "passes[1] has 2 entries"],
  [{ labels: [2], passes: [[1]] }, "labels[0]: expected 1, 0 or null"],
  [{ labels: [1], passes: [[1]], subsumes: [[0, 1]] }, "the assertions are 0 to 0"],
  [{ labels: [null], passes: [[1]] }, "no output is graded"],
  [{ format: 2, labels: [1], passes: [[1]] }, "reads format 1"],
])("%j is refused", (matrix, message) => expect(select({ matrix, method: "cov" })).rejects.toThrow(message));

describe.skipIf(!dataDir)("SPADE's eight pipelines, graded by its authors", () => {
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
