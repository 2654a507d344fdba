import type { BenchResults, Outcome, Row } from "../../formats/sweep.js";
import { type Chart, chartFigure, type Series } from "../charts/chart.js";
import { type Badge, type Block, type Document, list, remark, type Tone, type Verdict } from "../document.js";
import { counted } from "../words/english.js";
import { COLUMNS, cellsOf, headline, outcomeText, remarksOf } from "./summary.js";

const TONES: Partial<Record<Outcome, Tone>> = {
  exact: "proved",
  equivalent: "proved",
  partial: "likely",
  wrong: "contradicted",
  crashed: "contradicted",
  timeout: "open",
  "out-of-memory": "open",
};

const JUDGING = {
  strips: [
    "A run is exact if Assay says that its model is proved, and the model behaves just as the true domain does.",
    "The floor is the number of precondition literals: each needs a failure of its own, and a query shows at most one.",
  ],
  adl: [
    "A run is equivalent if Assay says that its model is tested, and a bounded search, as in assay diff, finds no " +
      "state in which the model and the true domain behave differently. It is inexact if there is such a state.",
  ],
};

export function documentOf(results: BenchResults): Document {
  const { summary, rows } = results;
  const remarks = remarksOf(rows);
  const table: Block[] = [
    { kind: "table", head: COLUMNS, rows: summary.map(cellsOf) },
    remark(
      "Medians over the seeds. Range is the fewest and the most queries, and Baseline is the baseline's queries. " +
        "Precision is the share of the model's preconditions and effects that the true domain has, and recall the share of the domain's that the model has.",
    ),
  ];
  const sections = [
    { id: "exactness", title: "Exactness", blocks: exactness(results) },
    ...costs(results),
    { id: "table", title: "Table", blocks: table },
    { id: "remarks", title: "Remarks", blocks: remarks.length > 0 ? [list(remarks)] : [] },
    { id: "method", title: "Method", blocks: [list(method(results))] },
  ];
  return {
    title: "Benchmark results",
    verdict: verdictOf(results),
    sections: sections.filter(({ blocks }) => blocks.length > 0),
  };
}

function verdictOf(results: BenchResults): Verdict {
  const { sweep, summary, rows, pending } = results;
  const { modelClass, seeds, baseline } = sweep.settings;
  const runs = rows.filter(({ method }) => method === "assay");
  const right = runs.filter(({ outcome }) => TONES[outcome] === "proved").length;
  const grounds = [
    `Each of ${counted(summary.length, "task")} was run with ${counted(seeds, "seed")} on a simulated agent, and the result was compared with that agent’s true rules.`,
    "A query is one test question.",
    modelClass === "adl"
      ? "The comparison covers small numbers of objects only."
      : "The floor is the fewest queries that any proof takes.",
    baseline && "The baseline is a simpler method that asks about one fact at a time.",
  ];
  return {
    badge: badgeOf(results),
    text: `Assay learned the agent’s true rules in ${right.toLocaleString("en")} of ${counted(runs.length, "run")}.`,
    findings: [headline(results)],
    grounds: grounds.filter(Boolean).join(" "),
    next: { text: adviceOf(runs, pending) },
  };
}

function adviceOf(runs: readonly Row[], pending: number): string {
  const has = (...outcomes: Outcome[]): boolean => runs.some(({ outcome }) => outcomes.includes(outcome));
  const advice = [
    pending > 0 && "To finish the sweep, repeat its command with --resume and this folder as --out.",
    has("wrong", "crashed") &&
      "A wrong claim or a crash is a fault in Assay. Please report it, with the task and seed from results.csv.",
    has("timeout", "out-of-memory") &&
      "Run the tasks that met a limit again, with a higher --time-limit or --memory-limit.",
    has("outside-class") && "For the tasks outside the class, whose rules are richer, run a sweep with --class adl.",
    has("partial", "inexact", "undecided", "bad-input") &&
      "To see why a task fell short, run assay learn on it and read that report.",
  ];
  return (
    advice.filter(Boolean).join(" ") ||
    "Nothing is left to do. To compare settings, run another sweep and set its results.csv beside this one."
  );
}

function badgeOf({ rows, pending }: BenchResults): Badge {
  if (rows.some(({ outcome }) => outcome === "wrong")) return { tone: "contradicted", label: "A claim was wrong" };
  return pending > 0 ? { tone: "open", label: "Unfinished" } : { tone: "neutral", label: "Finished" };
}

/** A chart with a row for each task. */
function plot(caption: string, names: readonly string[], chart: Omit<Chart, "width" | "y">): Block[] {
  if (!chart.bars?.length && !chart.series?.length) return [];
  return [chartFigure({ ...chart, width: 820, y: { names } }, caption)];
}

/** The values of each task, as marks in its row. A log scale has no place for zero. */
const rowPoints = (values: readonly (readonly (number | undefined)[])[]): Series["points"] =>
  values.flatMap((some, row) => some.flatMap((value) => (value ? [[value, row] as const] : [])));

function exactness({ summary }: BenchResults): Block[] {
  const tasks = summary.filter(({ runs }) => runs > 0);
  const bars = tasks.map((task) => ({
    parts: Object.entries(task.outcomes).map(([name, count]) => ({ tone: TONES[name as Outcome] ?? "neutral", count })),
    text: outcomeText(task),
  }));
  const names = tasks.map(({ task }) => task);
  return plot("Each task's runs by outcome, judged against the true domain.", names, { x: { kind: "share" }, bars });
}

function costs({ sweep, summary, rows }: BenchResults): Document["sections"] {
  const adl = sweep.settings.modelClass === "adl";
  const tasks = summary.filter(({ floor, queries }) => (adl ? queries : floor) !== undefined);
  const names = tasks.map(({ task }) => task);
  const runs = new Map<string, Row[]>(names.map((name) => [name, []]));
  for (const row of rows) if (row.method === "assay") runs.get(row.task)?.push(row);
  const both = (key: "queries" | "steps" | "seconds"): Series[] => [
    {
      label: "Assay, each seed",
      ink: "line",
      mark: "circle",
      points: rowPoints([...runs.values()].map((own) => own.map((run) => run[key]))),
    },
    {
      label: "Baseline",
      ink: "second",
      mark: "square",
      points: rowPoints(tasks.map(({ baseline }) => [baseline?.[key]])),
    },
  ];
  const floor: Series = {
    label: "Floor",
    ink: "edge",
    mark: "tick",
    points: rowPoints(tasks.map((task) => [task.floor])),
  };
  const plots: [string, string, Series[], string][] = [
    [
      "Queries",
      "Queries",
      [...both("queries"), floor],
      adl ? "Queries asked, tests included." : "Queries asked, without the audit. No proof takes fewer than the floor.",
    ],
    ["Steps", "Steps", both("steps"), "Steps that the agent attempted, without the audit."],
    ["Time", "Seconds", both("seconds"), "Time by the clock, with the simulated agent's answers and Assay's audit."],
  ];
  return plots.map(([title, unit, series, caption]) => ({
    id: title.toLowerCase(),
    title,
    blocks: plot(caption, names, {
      x: { label: unit, kind: "log" },
      series: series.filter(({ points }) => points.length > 0),
    }),
  }));
}

function method({ sweep: { version, settings } }: BenchResults): string[] {
  const options = [
    `--seed ${settings.firstSeed} --seeds ${settings.seeds} --start ${settings.start} --minimize ${settings.minimize}`,
    settings.smallest && "--smallest",
    settings.modelClass && `--class ${settings.modelClass}`,
    settings.newObjects ? "--new-objects" : "--no-new-objects",
    settings.positivePreconditions && "--positive-preconditions",
    settings.audit !== undefined && `--audit ${settings.audit}`,
    settings.budget !== undefined && `--budget ${settings.budget}`,
  ];
  const baseline =
    "The baseline asks one single-step query for each action, and one for each candidate atom, after agent " +
    "interrogation (AIA; Verma, Marpally and Srivastava, 2021). Unlike Assay, it is told a state in which each action " +
    "works. Whatever the options, it may start in any state, with objects of its own. It never tests equal arguments.";
  return [
    `Assay ${version}, with ${options.filter(Boolean).join(" ")}.`,
    "A simulated agent follows each domain. The learner sees only the domain's names and types, and the problems.",
    ...JUDGING[settings.modelClass ?? "strips"],
    ...(settings.baseline ? [baseline] : []),
  ];
}
