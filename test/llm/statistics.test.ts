import { expect, test } from "vitest";
import { seeded } from "../../src/core/random.js";
import {
  accuracy,
  bootstrap,
  confusion,
  drawn,
  kappa,
  kendall,
  mean,
  pearson,
  quadraticKappa,
  rmse,
  spearman,
} from "../../src/llm/statistics/index.js";
import { forSeeds } from "../support/property.js";

const a = [0, 1, 1, 2, 3, 3, 2, 0, 1, 3];
const b = [0, 2, 1, 2, 3, 1, 3, 1, 1, 3];

test("the statistics are those of SciPy and scikit-learn", () => {
  const matrix = confusion(a, b, 4);
  const found = [
    pearson(a, b),
    spearman(a, b),
    kendall(a, b),
    rmse(a, b),
    accuracy(matrix),
    kappa(matrix),
    quadraticKappa(matrix),
  ];
  expect(found.map((value) => value.toFixed(9)).join(" ")).toBe(
    "0.696984425 0.688617128 0.639135517 0.836660027 0.600000000 0.452054795 0.690265487",
  );
});

test("tau-b equals its definition over all pairs", () =>
  forSeeds(100, (seed) => {
    const random = seeded(seed);
    const levels = 2 + random() * 20;
    const [x, y] = [0, 1].map(() => Array.from({ length: 40 }, () => Math.floor(random() * levels) - 3));
    const signs = (values) => values.flatMap((one) => values.map((other) => Math.sign(one - other)));
    const dot = (p, q) => p.reduce((total, value, index) => total + value * q[index], 0);
    const [p, q] = [signs(x), signs(y)];
    expect(kendall(x, y)).toBeCloseTo(dot(p, q) / Math.sqrt(dot(p, p) * dot(q, q)), 12);
  }));

test("tau-b counts more pairs than 32 bits hold", () => {
  const rising = Float64Array.from({ length: 100_000 }, (_, index) => index);
  expect(kendall(rising, rising.toReversed())).toBe(-1);
});

test("a constant has no correlation, rather than a zero one", () => {
  for (const statistic of [pearson, spearman, kendall]) expect(statistic([0.1, 0.1, 0.1], [1, 2, 3])).toBeNaN();
  expect(kappa([[3]])).toBeNaN();
});

test("an interval is seeded, and as wide as theory says", async () => {
  const values = Float64Array.from({ length: 400 }, (_, index) => index % 2);
  const run = (seed) =>
    bootstrap(400, (rows) => ({ mean: mean(drawn(values, rows)), never: Number.NaN }), { random: seeded(seed) });
  const intervals = await run(1);
  expect(intervals).toEqual({ mean: [expect.closeTo(0.451, 2), expect.closeTo(0.549, 2)] });
  expect(await run(1)).toEqual(intervals);
});

test("resampling heeds its signal", async () => {
  const signal = AbortSignal.abort(new Error("stop"));
  await expect(bootstrap(5, () => ({}), { random: seeded(1), signal })).rejects.toThrow("stop");
});
