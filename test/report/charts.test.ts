import { expect, test } from "vitest";
import { plot } from "../../benchmarks/support/plot.js";
import { type Axis, scaleOf } from "../../src/report/charts/axis.js";
import { drawChart } from "../../src/report/charts/chart.js";

test.each<[Axis, number[], string]>([
  [{ kind: "count" }, [], "0 1"],
  [{ kind: "count" }, [1.4], "0 1"],
  [{ kind: "count", domain: [0, 4321] }, [], "0 1,000 2,000 3,000 4,000"],
  [{ kind: "share" }, [0.3], "0% 20% 40% 60% 80% 100%"],
  [{ domain: [0.8, 1] }, [], "0.8 0.85 0.9 0.95 1"],
  [{ kind: "log" }, [0.0004, 3], "0.0001 0.001 0.01 0.1 1 10"],
  [{ kind: "log" }, [10], "10 100"],
  [{ kind: "log" }, [7], "1 10"],
])("the axis %j over %j is marked at %s", (axis, values, marks) => {
  const { ticks, at } = scaleOf(axis, values, [0, 100]);
  expect(ticks.map(({ text }) => text).join(" ")).toBe(marks);
  for (const value of [...values, ...ticks.map(({ value }) => value)])
    expect(Math.abs(at(value) - 50)).toBeLessThan(51);
});

test("a bar is split by its counts, and the first name is at the top", () => {
  const bar = (proved: number, open: number) => ({
    parts: [
      { tone: "proved", count: proved },
      { tone: "open", count: open },
    ],
    text: "",
  });
  const { shapes } = drawChart({
    width: 474,
    x: { kind: "share" },
    y: { names: ["a", "b"] },
    bars: [bar(3, 1), bar(1, 1)],
  });
  const boxes = shapes.filter(({ kind }) => kind === "box");
  expect(boxes.map(({ width }) => width)).toEqual([300, 100, 200, 200]);
  expect(boxes[0].y).toBeLessThan(boxes[2].y);
});

test("a long run draws no more than a step for each pixel, and labels that would collide are left out", () => {
  const points = Array.from({ length: 200_000 }, (_, at) => [at, at / 200_000]);
  const spans = [1000, 1100, 150_000].map((from, at) => ({ from, to: from + 50, label: `span ${at}` }));
  const series = [{ label: "all", ink: "line", line: "steps", points }];
  const drawing = JSON.stringify(drawChart({ width: 500, x: { kind: "count" }, y: { kind: "share" }, series, spans }));
  expect(drawing.length).toBeLessThan(10_000);
  expect(drawing.match(/span \d/g)).toEqual(["span 0", "span 2"]);
});

test("words stay text in a plot for the docs", () => {
  const svg = plot([{ title: "a<b", xLabel: "x&y", yLabel: "y", lines: [{ label: "<g>", points: [[1, 1]] }] }]);
  for (const text of ["a&lt;b", "x&amp;y", "&lt;g&gt;"]) expect(svg).toContain(`>${text}</text>`);
});
