import type { StoredCapability, StoredClaim } from "../../folder/read.js";
import { type Axis, scaleOf } from "../charts/axis.js";
import { type Chart, chartFigure, type Series } from "../charts/chart.js";
import type { Block, Section } from "../document.js";
import type { Context } from "../extension.js";

/** Claims settled against queries asked. A claim counts from the last query that its evidence cites. */
export function progressSection({ record, witness }: Context): Section {
  const section = { id: "progress", title: "Progress" };
  const asked = record.cost.queries + record.cost.auditQueries;
  const claims = record.capabilities.flatMap((capability) => capability.claims);
  const held = claims.filter(({ holds }) => holds);
  if (asked === 0 || held.length === 0) return { ...section, blocks: [] };
  const unlisted = record.capabilities.flatMap((capability) => capability.unlisted ?? []);
  const total = unlisted.reduce((sum, { proved, open }) => sum + proved + open, claims.length);
  const [all, found] = [settledBy(claims, asked, unlisted), settledBy(held, asked)];
  const series = (label: string, counts: number[], total: number): Omit<Series, "ink"> => ({
    label: `${label} (${total.toLocaleString("en")})`,
    points: counts.map((count, query) => [query, count / total]),
    line: "steps",
  });
  const audits = new Set(witness.audits);
  let from = asked;
  while (audits.has(from)) from--;
  const x: Axis = { label: "Queries asked", kind: "count", domain: [0, asked] };
  const chart: Chart = {
    width: 540,
    x,
    y: { kind: "share" },
    series: [
      { ...series("All claims", all, total), ink: "line" },
      { ...series("Conditions and effects found", found, held.length), ink: "second", dashed: true },
    ],
    spans: from < asked ? [{ from, to: asked, label: "Audit" }] : [],
  };
  const marked = scaleOf(x, [], [0, 1]).ticks.map(({ value }) => value);
  const rows = [...new Set([...marked, asked])].map((query) => [
    `${query}`,
    `${all[query]} of ${total}`,
    `${found[query]} of ${held.length}`,
  ]);
  const instead: Block[] = [
    { kind: "table", head: ["Queries asked", "Claims settled", "Conditions and effects settled"], rows },
  ];
  const caption =
    "The share of claims settled, against the queries asked. “All claims” includes those that rule something out. Each claim counts from the last query that it cites.";
  return { ...section, blocks: [chartFigure(chart, caption, instead)] };
}

/** For each number of queries from 0 to `asked`. */
function settledBy(
  claims: readonly StoredClaim[],
  asked: number,
  unlisted: readonly NonNullable<StoredCapability["unlisted"]>[] = [],
): number[] {
  const counts = new Array<number>(asked + 1).fill(0);
  const settle = (count: number, evidence: StoredClaim["evidence"]): void => {
    const last = evidence.reduce((most, { query }) => (typeof query === "number" ? Math.max(most, query) : most), 0);
    counts[Math.min(last, asked)] += count;
  };
  for (const { status, evidence } of claims) if (status === "proved" || status === "likely") settle(1, evidence);
  for (const { proved, evidence } of unlisted) settle(proved, evidence);
  for (let query = 1; query <= asked; query++) counts[query] += counts[query - 1];
  return counts;
}
