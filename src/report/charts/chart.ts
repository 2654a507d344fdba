/** Every chart of the reports and the docs. A caller gives data and words, and the layout is done here. */
import type { Block, Drawing, Ink, Shape, Tone } from "../document.js";
import { type Axis, type Scale, scaleOf } from "./axis.js";

/** Each is drawn around the current point. */
const MARKS = {
  circle: "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  square: "m-4-4h8v8h-8z",
  diamond: "m0-5l5 5l-5 5l-5-5z",
  tick: "m0-8v16",
};

/** Give the series of one chart different marks or dashes, so that colour is never the only cue. */
export interface Series {
  readonly label: string;
  readonly ink: Ink;
  /** By rising `x`, if a line joins them. Those that a log scale has no place for must be left out. */
  readonly points: readonly (readonly [x: number, y: number])[];
  /** With `steps`, each `y` holds until the next point. `vertical` is a line of the full height at each `x`. */
  readonly line?: "straight" | "steps" | "vertical";
  readonly dashed?: boolean;
  readonly mark?: keyof typeof MARKS;
}

/** A row's bar, split among its parts by their counts, with words beside it. */
export interface Bar {
  readonly parts: readonly { readonly tone: Tone; readonly count: number }[];
  readonly text: string;
}

export interface Chart {
  readonly width: number;
  readonly x: Axis;
  readonly y: Axis;
  readonly series?: readonly Series[];
  /** Stretches of `x` to shade, each labelled at its end. They may overlap, and come by rising `to`. */
  readonly spans?: readonly { readonly from: number; readonly to: number; readonly label: string }[];
  /** One for each name of `y`, where `x` is a share. */
  readonly bars?: readonly Bar[];
}

interface Plot {
  readonly x: Scale;
  readonly y: Scale;
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
  /** Whether a row's words stand above and below it, for want of room beside it. */
  readonly stacked: boolean;
}

/** Text is not measured: `LETTER` is a little over the mean width of one. */
const [LETTER, ROW, HEIGHT, MARGIN, SAMPLE] = [7, 22, 200, 30, 26];
const PHONE = 330;

const widest = (texts: readonly string[]): number =>
  LETTER * texts.reduce((most, { length }) => Math.max(most, length), 0);

const label = (x: number, y: number, text: string, anchor?: "start" | "end", faint = true): Shape => ({
  kind: "label",
  ...{ x, y, text, anchor, faint },
});

/** A chart for a page, drawn once more for a phone. */
export function chartFigure(chart: Chart, caption: string, instead: readonly Block[] = []): Block {
  return { kind: "figure", caption, drawing: drawChart(chart), narrow: drawChart({ ...chart, width: PHONE }), instead };
}

export function drawChart(chart: Chart): Drawing {
  const { width, series = [], spans = [], bars = [] } = chart;
  const [xs, ys] = [0, 1].map((side) => series.flatMap(({ points }) => points.map((point) => point[side])));
  const stacked = width <= PHONE && chart.y.names !== undefined;
  const left = stacked
    ? MARGIN - 10
    : Math.max(44, 16 + widest(scaleOf(chart.y, ys, [0, 1]).ticks.map(({ text }) => text)));
  const right = width - MARGIN - (stacked ? 0 : Math.min(width / 2 - MARGIN, widest(bars.map(({ text }) => text))));
  const legend = legendOf(series, width <= PHONE ? 6 : left, width);
  const top = legend.height + (chart.y.label ? ROW : 0) + (spans.length > 0 ? ROW : 10);
  const row = stacked ? (bars.length > 0 ? 3 : 2) * ROW : ROW;
  const bottom = top + (chart.y.names ? row * chart.y.names.length : HEIGHT);
  const [x, y] = [scaleOf(chart.x, xs, [left, right]), scaleOf(chart.y, ys, [bottom, top])];
  const plot = { x, y, left, right, top, bottom, stacked };
  const shapes = [
    ...legend.shapes,
    ...(chart.y.label ? [label(4, legend.height + 14, chart.y.label, "start")] : []),
    ...spanShapes(spans, plot),
    ...axisShapes(chart, plot),
    ...bars.flatMap((bar, row) => barShapes(bar, row, plot)),
    ...series.flatMap((one) => seriesShapes(one, plot)),
  ];
  return { width, height: bottom + (chart.x.label ? 48 : 28), shapes };
}

function axisShapes(chart: Chart, { x, y, left, right, top, bottom, stacked }: Plot): Shape[] {
  const named = chart.y.names !== undefined;
  const across = chart.bars ? [] : y.ticks.map(({ value }) => `M${left} ${y.at(value)}H${right}`);
  const upright = x.ticks.map(({ value }) => `M${x.at(value)} ${named && !stacked ? top : bottom}V${bottom + 5}`);
  const unit = chart.x.kind === "log" ? " (log scale)" : "";
  return [
    { kind: "path", d: [...across, ...upright].join(""), ink: "grid" },
    ...y.ticks.map(({ value, text }) =>
      stacked
        ? label(left, y.at(value) - 12, text, "start", false)
        : label(left - 9, y.at(value) + 4, text, "end", !named),
    ),
    ...x.ticks.map(({ value, text }) => label(x.at(value), bottom + 22, text)),
    ...(chart.x.label ? [label((left + right) / 2, bottom + 42, chart.x.label + unit)] : []),
  ];
}

function spanShapes(spans: NonNullable<Chart["spans"]>, { x, top, bottom }: Plot): Shape[] {
  let free = -Infinity;
  return spans.flatMap(({ from, to, label: text }): Shape[] => {
    const width = Math.max(1, x.at(to) - x.at(from));
    const box: Shape = { kind: "box", x: x.at(from), y: top, width, height: bottom - top, ink: "band" };
    const end = x.at(to) + LETTER / 2;
    // A label that would run into the one before it is left out.
    if (end - widest([text]) < free) return [box];
    free = end + LETTER;
    return [box, label(end, top - 6, text, "end", false)];
  });
}

function barShapes({ parts, text }: Bar, row: number, { x, y, left, right, stacked }: Plot): Shape[] {
  const total = parts.reduce((sum, { count }) => sum + count, 0);
  let counted = 0;
  const boxes = parts.map(({ tone, count }): Shape => {
    const from = x.at(counted / total);
    counted += count;
    return { kind: "box", x: from, y: y.at(row) - 7, width: x.at(counted / total) - from, height: 14, ink: tone };
  });
  return [
    ...boxes,
    stacked ? label(left, y.at(row) + ROW, text, "start") : label(right + 12, y.at(row) + 4, text, "start", false),
  ];
}

function seriesShapes(series: Series, { x, y, right, top, bottom }: Plot): Shape[] {
  const spots = series.points.map(([across, up]) => [x.at(across), y.at(up)] as const);
  if (spots.length === 0) return [];
  // A long run has many points to a pixel, and one for each column is enough for steps.
  const columns = [...new Map(spots)];
  const lines = {
    straight: () => `M${spots.join("L")}`,
    steps: () => `M${columns[0]}${columns.map(([across, up]) => `H${across}V${up}`).join("")}H${right}`,
    vertical: () => columns.map(([across]) => `M${across} ${top}V${bottom}`).join(""),
  };
  return inked(series, series.line && lines[series.line](), spots);
}

/** A path and marks in a series' style. */
function inked({ ink, dashed, mark }: Series, path: string | undefined, spots: Series["points"]): Shape[] {
  const shapes: Shape[] = path ? [{ kind: "path", d: path, ink, dashed }] : [];
  if (mark) shapes.push({ kind: "path", d: [...new Set(spots.map((spot) => `M${spot}${MARKS[mark]}`))].join(""), ink });
  return shapes;
}

/** Entries from left to right, in as many rows as they need. */
function legendOf(series: readonly Series[], left: number, width: number): { shapes: Shape[]; height: number } {
  let [x, y] = [left, ROW / 2];
  const shapes = series.flatMap((one) => {
    const length = SAMPLE + 8 + widest([one.label]);
    if (x > left && x + length > width - MARGIN / 2) [x, y] = [left, y + ROW];
    const [from, middle] = [x, x + SAMPLE / 2];
    x += length + 14;
    const sample = one.line === "vertical" ? `M${middle} ${y - 8}v16` : one.line && `M${from} ${y}h${SAMPLE}`;
    return [...inked(one, sample, [[middle, y]]), label(from + SAMPLE + 8, y + 4, one.label, "start", false)];
  });
  return { shapes, height: series.length > 0 ? y + ROW / 2 : 0 };
}
