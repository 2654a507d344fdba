import { aligned, clipped } from "../../core/text.js";
import type { Agreement } from "../../llm/agreement/agreement.js";
import type { Unusable } from "../../llm/agreement/column.js";
import type { Measures, Statistic } from "../../llm/agreement/measure.js";
import type { BothOrders } from "../../llm/agreement/pairwise.js";
import { counted } from "../terminal.js";

const STATISTICS: readonly Statistic[] = [
  "pearson",
  "spearman",
  "kendall",
  "rmse",
  "accuracy",
  "kappa",
  "quadraticKappa",
  "consistency",
  "positionBias",
  "lengthBias",
  "judgePrefersLonger",
  "referencePrefersLonger",
];

const figure = (value: number | null | undefined, digits: number): string => value?.toFixed(digits) ?? "undefined";

/** A table of figures, with each row's name in its first column. */
function columns(rows: readonly (readonly (string | number)[])[]): string {
  const cells = rows.map((row) => row.map((cell) => clipped(String(cell).replace(/\s+/g, " "), 80)));
  return aligned(cells, 1, "  ");
}

function leftOut({ column, missing, unparsable, examples }: Unusable): string {
  const where = examples.map(
    ({ line, value }) => `line ${line}${value === null ? "" : ` ${JSON.stringify(clipped(value, 30))}`}`,
  );
  const more = missing + unparsable > examples.length ? ", ..." : "";
  return `Left out of ${column}: ${missing} missing, ${unparsable} unparsable (${where.join(", ")}${more}).`;
}

function orders(counts: BothOrders): string {
  return `Both orders, of ${counted(counts.labelled, "labelled row")}:\n${columns([
    ["correct in the original order", counts.correctOriginal],
    ["correct when swapped", counts.correctSwapped],
    ["correct in both", counts.correctBoth],
    ["the same verdict in both", counts.consistent],
    ["the first shown won both", counts.alwaysFirst],
    ["the second shown won both", counts.alwaysSecond],
    ["no verdict in either", counts.neitherAnswered],
  ])}`;
}

function matrixText({ a, b }: Agreement, { categories, matrix }: NonNullable<Measures["confusion"]>): string {
  const rows = matrix.map((row, index) => [categories[index], ...row]);
  return `Confusion (down: ${a}; across: ${b}):\n${columns([["", ...categories], ...rows])}`;
}

export function describeAgreement(result: Agreement): string {
  const { a, b, kind, n, rows, intervals, bootstrap, confusion, bothOrders, groups, unusable } = result;
  const names = STATISTICS.filter((name) => result[name] !== undefined);
  const level = bootstrap.resamples > 0 ? `${Number((100 * bootstrap.confidence).toFixed(4))}% interval` : "";
  const estimate = (name: Statistic): string[] => [
    name,
    figure(result[name], 6),
    intervals[name]?.map((end) => figure(end, 3).padStart(6)).join(" to ") ?? (level && "none"),
  ];
  const group = (one: NonNullable<Agreement["groups"]>[number]): string[] => [
    one.group ?? "(none)",
    `${one.n}/${one.rows}`,
    ...names.map((name) => figure(one[name], 3)),
  ];
  const heading = `${a} against ${b}, as ${kind === "pairwise" ? "pairwise verdicts" : kind}: ${n.toLocaleString("en")} of ${counted(rows, "row")}.`;
  return [
    [heading, ...unusable.map(leftOut)].join("\n"),
    columns([["", "value", level], ...names.map(estimate)]),
    confusion && matrixText(result, confusion),
    bothOrders && orders(bothOrders),
    groups && columns([["group", "rows", ...names], ...groups.map(group)]),
  ]
    .filter(Boolean)
    .join("\n\n");
}
