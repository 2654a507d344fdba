/** A step of an agent that cannot draw: its objects in the middle, joined to the facts before and after. */
import type { Drawing, Shape, Tone } from "../document.js";
import { wrapped } from "./graph.js";

export interface FactBox {
  readonly text: string;
  readonly tone: Tone;
  /** Indices of the objects that it speaks of. */
  readonly about: readonly number[];
}

const [FACT, OBJECT, GAP, LINE, PADDING, SPACE, HEAD] = [230, 160, 70, 17, 7, 10, 28];
const [FACT_LETTERS, OBJECT_LETTERS] = [30, 20];

export function drawFacts(before: readonly FactBox[], objects: readonly string[], after: readonly FactBox[]): Drawing {
  const things = objects.map((text): FactBox => ({ text, tone: "neutral", about: [] }));
  const columns = [
    { title: "Before", boxes: before, x: 1, width: FACT, letters: FACT_LETTERS },
    { title: "Objects", boxes: things, x: 1 + FACT + GAP, width: OBJECT, letters: OBJECT_LETTERS },
    { title: "After", boxes: after, x: 1 + FACT + OBJECT + 2 * GAP, width: FACT, letters: FACT_LETTERS },
  ].map((column) => {
    const lines = column.boxes.map(({ text }) => wrapped(text, column.letters));
    const heights = lines.map(({ length }) => length * LINE + 2 * PADDING);
    return { ...column, lines, heights, total: heights.reduce((sum, one) => sum + one + SPACE, 0) };
  });
  const tallest = Math.max(...columns.map(({ total }) => total));
  const shapes: Shape[] = [];
  // The middle of each box. A short column is spread out, which keeps the lines flat.
  const middles = columns.map(({ title, boxes, x, width, lines, heights, total }) => {
    const slack = Math.floor((tallest - total) / (boxes.length + 1));
    let y = HEAD;
    if (boxes.length > 0) shapes.push({ kind: "label", x: x + width / 2, y: 14, text: title, faint: true });
    return boxes.map(({ tone }, at) => {
      const top = y + slack;
      y = top + heights[at] + SPACE;
      shapes.push({ kind: "box", x, y: top, width, height: heights[at], ink: tone });
      for (const [row, text] of lines[at].entries())
        shapes.push({ kind: "label", x: x + width / 2, y: top + PADDING + LINE * row + 13, text });
      return top + heights[at] / 2;
    });
  });
  for (const [side, from, to] of [
    [0, 1 + FACT, columns[1].x],
    [2, columns[2].x, columns[1].x + OBJECT],
  ]) {
    for (const [at, { about, tone }] of columns[side].boxes.entries()) {
      for (const object of about) {
        const [start, end, bend] = [middles[side][at], middles[1][object], (from + to) / 2];
        shapes.push({ kind: "path", d: `M${from} ${start}C${bend} ${start} ${bend} ${end} ${to} ${end}`, ink: tone });
      }
    }
  }
  return { width: columns[2].x + FACT + 1, height: HEAD + tallest, shapes };
}
