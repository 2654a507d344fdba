/** A step chart of shares against a count, such as claims settled against queries asked. */
import type { Drawing, Shape } from "../document.js";

export interface Series {
  readonly label: string;
  /** The share from 0 to 1 that holds from each `x` on, by rising `x`. */
  readonly points: readonly (readonly [x: number, share: number])[];
}

export interface Chart {
  /** One or two. The second is dashed. */
  readonly series: readonly Series[];
  readonly xLabel: string;
  readonly xEnd: number;
  /** Shades the chart from here to the end. */
  readonly band?: { readonly from: number; readonly label: string };
}

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [540, 310, 44, 524, 56, 266];

export function drawChart({ series, xLabel, xEnd, band }: Chart): Drawing {
  const x = (value: number): number => Math.round(LEFT + ((RIGHT - LEFT) * value) / Math.max(1, xEnd));
  const y = (share: number): number => Math.round(BOTTOM - (BOTTOM - TOP) * share);
  const shapes: Shape[] = [];
  if (band) {
    const width = RIGHT - x(band.from);
    shapes.push({ kind: "box", x: x(band.from), y: TOP, width, height: BOTTOM - TOP, ink: "band" });
    shapes.push({ kind: "label", x: RIGHT - 8, y: BOTTOM - 10, text: band.label, anchor: "end", faint: true });
  }
  for (const share of [0, 0.25, 0.5, 0.75, 1]) {
    shapes.push({ kind: "path", d: `M${LEFT} ${y(share)}H${RIGHT}`, ink: "grid" });
    shapes.push({ kind: "label", x: LEFT - 7, y: y(share) + 4, text: `${100 * share}%`, anchor: "end", faint: true });
  }
  for (const tick of ticks(xEnd))
    shapes.push({ kind: "label", x: x(tick), y: BOTTOM + 18, text: tick.toLocaleString("en"), faint: true });
  shapes.push({ kind: "label", x: (LEFT + RIGHT) / 2, y: HEIGHT - 5, text: xLabel, faint: true });
  for (const [at, { label, points }] of series.entries()) {
    const style = { kind: "path", ink: at === 0 ? "line" : "second", dashed: at > 0 } as const;
    // One step for each column of pixels is enough.
    const steps = [...new Map(points.map(([value, share]) => [x(value), y(share)]))];
    const path = steps.map(([left, top], index) => (index === 0 ? `M${left} ${top}` : `H${left}V${top}`)).join("");
    if (path) shapes.push({ ...style, d: `${path}H${RIGHT}` });
    shapes.push({ ...style, d: `M${LEFT} ${12 + 20 * at}h26` });
    shapes.push({ kind: "label", x: LEFT + 34, y: 16 + 20 * at, text: label, anchor: "start" });
  }
  return { width: WIDTH, height: HEIGHT, shapes };
}

/** Round whole numbers from 0 up to `end`. */
export function ticks(end: number): number[] {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, end / 6)));
  const step = power * ([1, 2, 5].find((factor) => factor * power * 6 >= end) ?? 10);
  return Array.from({ length: Math.floor(end / step) + 1 }, (_, at) => at * step);
}
