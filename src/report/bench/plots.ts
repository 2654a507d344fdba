/** Plots with a line for each task. Series differ in shape as well as in colour. */
import type { Drawing, Ink, Shape, Tone } from "../document.js";

const [WIDTH, LEFT, RIGHT, LINE, LONGEST_NAME] = [820, 250, 790, 22, 34];

const MARKS = {
  circle: { ink: "line", path: "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0" },
  square: { ink: "second", path: "m-4-4h8v8h-8z" },
  tick: { ink: "edge", path: "m0-9v18" },
} satisfies Record<string, { ink: Ink; path: string }>;

export interface Series {
  readonly label: string;
  readonly mark: keyof typeof MARKS;
  /** For each task, a mark at each value. */
  readonly values: readonly (readonly number[])[];
}

export interface Bar {
  readonly parts: readonly { readonly tone: Tone; readonly count: number }[];
  readonly text: string;
}

function nameAt(name: string, y: number): Shape {
  const text = name.length > LONGEST_NAME ? `…${name.slice(1 - LONGEST_NAME)}` : name;
  return { kind: "label", x: LEFT - 14, y: y + 4, text, anchor: "end" };
}

/** A dot plot on a logarithmic axis, which has no place for zero. Undefined if there is nothing to show. */
export function drawDots(names: readonly string[], all: readonly Series[], unit: string): Drawing | undefined {
  const positive = ({ values }: Series): number[] => values.flat().filter((value) => value > 0);
  const series = all.filter((one) => positive(one).length > 0);
  const powers = series.flatMap(positive).map(Math.log10);
  if (powers.length === 0) return undefined;
  const low = Math.floor(powers.reduce((a, b) => Math.min(a, b)));
  const high = Math.max(low + 1, Math.ceil(powers.reduce((a, b) => Math.max(a, b))));
  const x = (value: number): number => Math.round(LEFT + ((RIGHT - LEFT) * (Math.log10(value) - low)) / (high - low));
  const y = (task: number): number => 62 + LINE * task;
  const bottom = y(names.length) - LINE / 2;
  const shapes: Shape[] = [];
  for (let power = low; power <= high; power++) {
    const value = 10 ** power;
    shapes.push({ kind: "path", d: `M${x(value)} ${y(0) - LINE / 2}V${bottom}`, ink: "grid" });
    for (const at of [y(0) - 18, bottom + 16])
      shapes.push({ kind: "label", x: x(value), y: at, text: value.toLocaleString("en"), faint: true });
  }
  shapes.push({ kind: "label", x: (LEFT + RIGHT) / 2, y: bottom + 36, text: `${unit} (log scale)`, faint: true });
  for (const [task, name] of names.entries())
    shapes.push(nameAt(name, y(task)), { kind: "path", d: `M${LEFT} ${y(task)}H${RIGHT}`, ink: "grid" });
  for (const [at, { label, mark, values }] of series.entries()) {
    const { ink, path } = MARKS[mark];
    const places = values.flatMap((some, task) =>
      some.filter((value) => value > 0).map((value) => `M${x(value)} ${y(task)}`),
    );
    const legend = LEFT + 180 * at;
    shapes.push({ kind: "path", d: [`M${legend} 12`, ...new Set(places), ""].join(path), ink });
    shapes.push({ kind: "label", x: legend + 12, y: 16, text: label, anchor: "start" });
  }
  return { width: WIDTH, height: bottom + 44, shapes };
}

/** A bar of the same length for each task, split among its parts, with words beside it. */
export function drawShares(names: readonly string[], bars: readonly Bar[]): Drawing {
  const length = 240;
  const shapes = bars.flatMap(({ parts, text }, task): Shape[] => {
    const y = LINE * (task + 0.5);
    const total = parts.reduce((sum, { count }) => sum + count, 0);
    let x = LEFT;
    const boxes = parts.map(({ tone, count }): Shape => {
      const width = (length * count) / total;
      x += width;
      return { kind: "box", x: x - width, y: y - 7, width, height: 14, ink: tone };
    });
    return [
      nameAt(names[task], y),
      ...boxes,
      { kind: "label", x: LEFT + length + 12, y: y + 4, text, anchor: "start" },
    ];
  });
  return { width: WIDTH, height: LINE * names.length, shapes };
}
