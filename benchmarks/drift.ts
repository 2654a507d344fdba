/** `assay drift` on DAAISy's old models, on unchanged agents and on single changes. Name domains to run only those. */
import { diffModels, type LiteralChange } from "../src/core/diff.js";
import { seeded } from "../src/core/random.js";
import { accuracy, cases, mean } from "./drift/cases.js";
import { withOneChange } from "./drift/generate.js";
import { asFile, type Drifted, drift, readModel } from "./drift/run.js";
import { score } from "./support/referee.js";
import { sum, table } from "./support/table.js";

const SINGLE_CHANGES = 10;
const SUSPECTS = ["--scope", "suspects", "--new-objects"];

const timed: Drifted[] = [];
const measured: typeof drift = (...args) => timed[timed.push(drift(...args)) - 1];
const queries = (runs: readonly Drifted[]): number[] => runs.map((run) => run.queries);
const listed = (changes: readonly LiteralChange[]): string =>
  changes.map(({ capability, part, literal, change }) => [capability, part, literal, change]).join("\n");

function lists({ code, assessment }: Drifted, changes: readonly LiteralChange[]): boolean {
  return code === Number(changes.length > 0) && listed(assessment.changes) === listed(changes);
}

let row = table("Domain", "Old models", "Queries", "Floor", "Exact", "Changes right");
const totals = cases.map(({ name, task, traced, olds }) => {
  const runs = olds.map((old) => measured(old, task, [...traced, "--new-objects"]));
  const scores = runs.map(({ model }) => score(task, model));
  const exact = scores.every((one) => one.exact) && runs.every(({ assessment }) => assessment.status === "exact");
  const right = runs.every((run, at) => lists(run, diffModels(readModel(olds[at]), readModel(task.domain)).changes));
  const counts = [olds.length, sum(queries(runs)), olds.length * scores[0].floor];
  row(name, ...counts, exact, right);
  return counts;
});
row("**Total**", ...totals[0].map((_, at) => sum(totals.map((counts) => counts[at]))), "", "");

row = table("Domain", "`all`", "`suspects`", "`suspects`, no trace", "Exit 0, no changes");
for (const { name, task, traced } of cases) {
  const settings = [[...traced, "--new-objects"], [...traced, ...SUSPECTS], SUSPECTS];
  const runs = settings.map((flags) => measured(task.domain, task, flags));
  const quiet = runs.every((run) => lists(run, []));
  row(name, ...queries(runs), quiet);
}

row = table("Domain", "Precondition added", "Effect changed", "Mean", "Most", "All found");
const singles = cases.flatMap(({ name, task }) => {
  const old = readModel(task.domain);
  const byPart = (["precondition", "effect"] as const).map((part) =>
    Array.from({ length: SINGLE_CHANGES }, (_, seed) => withOneChange(old, part, seeded(seed)) ?? old).map((today) => {
      const run = asFile(today, (domain) => measured(task.domain, { ...task, domain }, SUSPECTS));
      return { ...run, found: run.code === 1 && lists(run, diffModels(old, today).changes) };
    }),
  );
  const runs = byPart.flat();
  const found = runs.every((run) => run.found);
  row(name, ...[...byPart, runs].map((some) => mean(queries(some)).toFixed(1)), Math.max(...queries(runs)), found);
  return runs;
});
row("**All**", "", "", mean(queries(singles)).toFixed(1), Math.max(...queries(singles)), "");

row = table("Domain", "Budget", "Old models", "Mean queries", "Mean accuracy");
for (const { name, task, traced, halves, budget } of cases) {
  const runs = halves.map((old) => measured(old, task, [...traced, "--budget", String(budget)]));
  const accuracies = runs.map(({ model }) => accuracy(task, model));
  row(name, budget, runs.length, mean(queries(runs)).toFixed(1), mean(accuracies).toFixed(3));
}

const [seconds, cpu] = (["seconds", "cpuSeconds"] as const).map((key) => timed.map((run) => run[key]));
const span = (values: number[]): string[] => [mean(values), Math.max(...values)].map((value) => value.toFixed(2));
row = table("Runs", "Mean seconds", "Most seconds", "Mean CPU seconds", "Most CPU seconds");
row(timed.length, ...span(seconds), ...span(cpu));
