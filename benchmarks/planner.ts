/**
 * The planner on the competition tasks in data/ipc. Exits 1 on a wrong result.
 *
 *   npx tsx benchmarks/planner.ts [FILTER...]            the rows of optimal.tsv, beside Fast Downward and pyperplan
 *   npx tsx benchmarks/planner.ts --greedy [FILTER...]   greedy search on every task, data/adl's too
 *
 * A filter is part of a task's name. `--limit SECONDS` (10) stops pyperplan, or greedy search, on one task.
 * PYTHON names a Python that has pyperplan and up-fast-downward.
 */
import { parseArgs } from "node:util";
import { assay, type Run, rivals } from "./planner/planners.js";
import { allTasks, optimalTasks, type Task } from "./planner/tasks.js";
import { data } from "./support/data.js";
import { sum, table } from "./support/table.js";

/** Below this, a rival's time is mostly noise. */
const NOTABLE_SECONDS = 0.2;

const { values, positionals: filters } = parseArgs({
  options: { greedy: { type: "boolean" }, limit: { type: "string", default: "10" } },
  allowPositionals: true,
});
const limit = Math.ceil(Number(values.limit));
const wanted = ({ name }: Task): boolean => filters.length === 0 || filters.some((filter) => name.includes(filter));
const times = ({ status, search, total }: Run): string =>
  status === "solved" ? `${search.toFixed(3)} (${total.toFixed(2)})` : status;

function compare(): void {
  const { downward, pyperplan } = rivals(limit);
  console.log("CPU seconds of search, and in brackets of the whole process.");
  const row = table("Task", "Cost", "Optimal", "Assay", "Fast Downward", "pyperplan", "Expanded", "By Fast Downward");
  const results = optimalTasks(data("ipc"))
    .filter(wanted)
    .map((task) => {
      const runs = { Assay: assay(task, true, 60), "Fast Downward": downward(task), pyperplan: pyperplan(task) };
      const right = runs.Assay.cost === task.cost;
      row(
        task.name,
        task.cost,
        right,
        ...Object.values(runs).map(times),
        runs.Assay.expanded,
        runs["Fast Downward"].expanded,
      );
      return { ...runs, right };
    });

  const summary = table("Rival", `Tasks over ${NOTABLE_SECONDS} s of`, "Count", "Its time / Assay's", "Least", "Most");
  for (const rival of ["Fast Downward", "pyperplan"] as const) {
    for (const part of ["search", "total"] as const) {
      const ratios = results
        .filter((one) => one[rival].status === "solved" && one[rival][part] > NOTABLE_SECONDS)
        .map((one) => one[rival][part] / one.Assay[part]);
      if (ratios.length === 0) continue;
      const figures = [Math.exp(sum(ratios.map(Math.log)) / ratios.length), Math.min(...ratios), Math.max(...ratios)];
      summary(rival, part, ratios.length, ...figures.map((ratio) => ratio.toFixed(2)));
    }
  }
  const right = results.filter((one) => one.right).length;
  console.log(`\nThe ratio is a geometric mean. Assay's cost is optimal on ${right} of ${results.length} tasks.`);
  console.log(`pyperplan: ${tally(results.map((one) => one.pyperplan))}. Only solved tasks are in its ratios.`);
  if (right < results.length) process.exitCode = 1;
}

function tally(runs: readonly Run[]): string {
  const statuses = runs.map(({ status }) => status);
  return [...new Set(statuses)].map((one) => `${statuses.filter((other) => other === one).length} ${one}`).join(", ");
}

function greedy(): void {
  const row = table("Task", "Cost", "Expanded", "CPU seconds of search (of the process)");
  const runs = ["ipc", "adl"]
    .flatMap((set) => allTasks(data(set)))
    .filter(wanted)
    .map((task) => {
      const run = assay(task, false, limit);
      row(task.name, run.cost ?? "", run.expanded ?? "", times(run));
      return run;
    });
  const quick = runs.filter(({ status, total }) => status === "solved" && total < 1).length;
  console.log(`\n${tally(runs)}. ${quick} were solved in under a second.`);
  // Every task of the competition has a plan, and none may be refused.
  if (runs.some(({ status }) => status === "unsolvable" || status === "unsupported")) process.exitCode = 1;
}

if (values.greedy) greedy();
else compare();
