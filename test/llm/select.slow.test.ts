import { expect, test } from "vitest";
import { seeded } from "../../src/core/random.js";
import { select } from "../../src/llm/select/select.js";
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

test("a hard case is never called optimal, and can be stopped", async () => {
  const matrix = randomMatrix(seeded(1), 600, 200, [0.03, 0.01]);
  expect((await select({ matrix, method: "cov", timeLimit: 0.2 })).status).toBe("time-limit");
  await expect(select({ matrix, method: "cov", signal: AbortSignal.timeout(200) })).rejects.toMatchObject({
    name: "TimeoutError",
  });
});
