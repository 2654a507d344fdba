/** A sweep's rows, summed up for the terminal and the page alike. */
import type { BenchResults, Outcome, Row, Sweep, TaskSummary } from "../../formats/sweep.js";
import { capitalised } from "../words/english.js";

export const OUTCOME_NAMES: Record<Outcome, string> = {
  exact: "exact",
  equivalent: "equivalent",
  undecided: "too large to compare",
  partial: "partial",
  wrong: "wrong",
  inexact: "inexact",
  "outside-class": "outside the class",
  timeout: "out of time",
  "out-of-memory": "out of memory",
  "bad-input": "bad input",
  crashed: "crashed",
};

export const figure = (value: number | undefined): string =>
  value === undefined ? "-" : value.toLocaleString("en", { maximumFractionDigits: 1 });

export function summarize({ tasks }: Sweep, rows: readonly Row[]): TaskSummary[] {
  const byTask = new Map<string, Row[]>(tasks.map(({ name }) => [name, []]));
  for (const row of rows) byTask.get(row.task)?.push(row);
  return [...byTask].flatMap(([task, all]) => (all.length > 0 ? [summaryOf(task, all)] : []));
}

function summaryOf(task: string, all: readonly Row[]): TaskSummary {
  const runs = all.filter(({ method }) => method === "assay");
  const outcomes: TaskSummary["outcomes"] = {};
  for (const { outcome } of runs) outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
  const [queries, steps, seconds, precision, recall] = (
    ["queries", "steps", "seconds", "precision", "recall"] as const
  ).map((key) => runs.flatMap((run) => run[key] ?? []).sort((a, b) => a - b));
  return {
    task,
    outcomes,
    runs: runs.length,
    floor: all.find(({ floor }) => floor !== undefined)?.floor,
    queries: median(queries),
    fewestQueries: queries.at(0),
    mostQueries: queries.at(-1),
    steps: median(steps),
    seconds: median(seconds),
    precision: median(precision),
    recall: median(recall),
    baseline: all.find(({ method }) => method === "baseline"),
  };
}

function median(sorted: readonly number[]): number | undefined {
  const middle = (sorted.length - 1) / 2;
  return sorted.length === 0 ? undefined : (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

/** As in "exact", or "2 exact, 1 out of time" where the seeds disagree. */
export function outcomeText({ outcomes }: TaskSummary): string {
  const entries = Object.entries(outcomes) as [Outcome, number][];
  const texts = entries.map(([outcome, runs]) => `${entries.length > 1 ? `${runs} ` : ""}${OUTCOME_NAMES[outcome]}`);
  return texts.join(", ") || "-";
}

export const COLUMNS = [
  "Task",
  "Outcome",
  "Runs",
  "Floor",
  "Baseline",
  "Queries",
  "Range",
  "Steps",
  "Seconds",
  "Precision",
  "Recall",
];

export function cellsOf(summary: TaskSummary): string[] {
  const { task, runs, floor, queries, fewestQueries, mostQueries, steps, seconds, precision, recall, baseline } =
    summary;
  const range = fewestQueries === mostQueries ? "" : `${figure(fewestQueries)}-${figure(mostQueries)}`;
  const counts = [figure(runs), figure(floor), baselineText(baseline), figure(queries)];
  return [
    task,
    outcomeText(summary),
    ...counts,
    range,
    figure(steps),
    seconds?.toFixed(2) ?? "-",
    shareText(precision),
    shareText(recall),
  ];
}

/** Only a model with nothing amiss shows 1.000. */
function shareText(share: number | undefined): string {
  return share === undefined ? "-" : (share < 1 ? Math.min(share, 0.999) : 1).toFixed(3);
}

function baselineText(row: Row | undefined): string {
  if (!row || row.outcome === "outside-class" || row.outcome === "bad-input") return "-";
  if (row.queries === undefined) return OUTCOME_NAMES[row.outcome];
  return `${row.outcome === "exact" ? "" : "(inexact) "}${figure(row.queries)}`;
}

/** A line for each different thing that went amiss in a task. */
export function remarksOf(rows: readonly Row[]): string[] {
  const lines = rows.flatMap(({ task, method, outcome, detail }) => {
    const shared = outcome === "outside-class" || outcome === "bad-input";
    return detail ? [`${task}${method === "baseline" && !shared ? " (baseline)" : ""}: ${detail}`] : [];
  });
  return [...new Set(lines)];
}

/** The sweep in a few sentences. Totals cover only tasks that had the best outcome on every seed, so that they compare. */
export function headline({ sweep, summary, rows, shard, pending }: BenchResults): string {
  const best = sweep.settings.modelClass === "adl" ? "equivalent" : "exact";
  const runs = rows.filter(({ method }) => method === "assay");
  const count = (wanted: Outcome): number => runs.filter(({ outcome }) => outcome === wanted).length;
  const others = (Object.keys(OUTCOME_NAMES) as Outcome[])
    .filter((outcome) => outcome !== best && count(outcome) > 0)
    .map((outcome) => `; ${OUTCOME_NAMES[outcome]}: ${figure(count(outcome))}`);
  const solved = summary.filter((task) => task.outcomes[best] === task.runs);
  const total = (value: (task: TaskSummary) => number | undefined): string =>
    figure(solved.reduce((sum, task) => sum + (value(task) ?? 0), 0));
  const compared = solved.every(({ baseline }) => baseline?.queries !== undefined);
  return [
    shard.count > 1 && `Shard ${shard.index}/${shard.count}.`,
    pending > 0 && `Unfinished, with ${figure(pending)} of ${figure(pending + rows.length)} jobs to go.`,
    `${capitalised(best)} runs: ${figure(count(best))} of ${figure(runs.length)}${others.join("")}.`,
    solved.length > 0 &&
      `Queries for the ${solved.length === 1 ? "task" : `${figure(solved.length)} tasks`} ${best} on every seed: ` +
        `${total((task) => task.queries)}${best === "exact" ? `, against a floor of ${total((task) => task.floor)}` : ""}` +
        `${compared ? ` and the baseline's ${total((task) => task.baseline?.queries)}` : ""}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
