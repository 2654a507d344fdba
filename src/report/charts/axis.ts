/** From values to pixels, and the round values to mark on the way. */
import { scaleLinear, scaleLog } from "d3-scale";

export interface Axis {
  readonly label?: string;
  /** A count is marked at whole numbers only, a share in percent, and a log scale at powers of ten. */
  readonly kind?: "count" | "share" | "log";
  /** Default: round values that enclose the data, and zero unless the scale is logarithmic. */
  readonly domain?: readonly [low: number, high: number];
  /** In place of numbers: a row for each name, at the values 0, 1, 2 and so on from the top. */
  readonly names?: readonly string[];
}

export interface Scale {
  at(value: number): number;
  readonly ticks: readonly { readonly value: number; readonly text: string }[];
}

const [TICKS, LONGEST_NAME] = [5, 34];

export function scaleOf(axis: Axis, values: readonly number[], pixels: readonly [from: number, to: number]): Scale {
  const scale = axis.kind === "log" ? scaleLog() : scaleLinear();
  scale.domain(domainOf(axis, values)).rangeRound(pixels);
  if (!axis.domain && !axis.names) scale.nice(TICKS);
  const ticks = axis.names
    ? axis.names.map((name, value) => ({ value, text: shortened(name) }))
    : marked(axis, scale).map((value) => ({ value, text: numberText(axis, value) }));
  return { at: scale, ticks };
}

function domainOf({ kind, domain, names }: Axis, values: readonly number[]): readonly [number, number] {
  if (names) return [names.length - 0.5, -0.5];
  if (domain) return domain;
  if (kind === "share") return [0, 1];
  const [low, high] = [Math.min, Math.max].map((pick) => values.reduce((a, b) => pick(a, b), values[0] ?? 0));
  if (kind === "log") return [low, high > low ? high : 1.01 * low];
  return [Math.min(0, low), kind === "count" ? Math.max(1, high) : high || 1];
}

function marked({ kind }: Axis, scale: { domain(): number[]; ticks(count: number): number[] }): number[] {
  if (kind !== "log") return scale.ticks(TICKS).filter((value) => kind !== "count" || Number.isInteger(value));
  const [low, high] = scale.domain().map((value) => Math.round(Math.log10(value)));
  return marked({ kind: "count" }, scaleLinear([low, high], [0, 1])).map((power) => 10 ** power);
}

function numberText({ kind }: Axis, value: number): string {
  return value.toLocaleString("en", { style: kind === "share" ? "percent" : "decimal", maximumSignificantDigits: 12 });
}

/** Names that are paths differ most at their ends. */
const shortened = (name: string): string => (name.length > LONGEST_NAME ? `…${name.slice(1 - LONGEST_NAME)}` : name);
