/**
 * Plans for the competition tasks in $ASSAY_DATA/data/ipc, validates each plan, and exits 1 on any wrong result.
 *
 *   npx tsx benchmarks/planner.ts --optimal [FILTER...]   every row of optimal.tsv, beside Fast Downward's figures
 *   npx tsx benchmarks/planner.ts [FILTER...]             greedy search on every task within the model class
 *
 * A filter is part of a task's folder or file name. `--time-limit SECONDS` is for each task. Times are CPU seconds.
 */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { InputError } from "../src/core/errors.js";
import { modelOf } from "../src/core/model.js";
import { loadSource, readDomain, readProblem } from "../src/pddl/index.js";
import { checkPlan, findPlan, type SearchOptions, type SearchResult } from "../src/planning/index.js";

export interface Benchmark {
  readonly folder: string;
  readonly problem: string;
  /** Fast Downward's A* with LM-cut. */
  readonly reference?: { readonly cost: number; readonly expanded: number; readonly seconds: number };
}

export interface Measurement {
  readonly result: SearchResult;
  /** Whether there is a plan, and it is valid at the cost claimed. */
  readonly valid: boolean;
  readonly grounding: number;
  readonly search: number;
}

/** Below this, the reference's times are mostly noise. */
const NOTABLE_SECONDS = 0.2;

export function optimalBenchmarks(root: string): Benchmark[] {
  const [, ...rows] = readFileSync(join(root, "optimal.tsv"), "utf8").trim().split("\n");
  return rows.map((row) => {
    const [folder, problem, ...figures] = row.split("\t");
    const [cost, expanded, seconds] = figures.map(Number);
    return { folder, problem, reference: { cost, expanded, seconds } };
  });
}

function allBenchmarks(root: string): Benchmark[] {
  return readdirSync(root, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name }) => readdirSync(join(root, name)).map((problem) => ({ folder: name, problem })))
    .filter(({ problem }) => !problem.includes("domain"));
}

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

export async function measure(root: string, benchmark: Benchmark, options: SearchOptions): Promise<Measurement> {
  const folder = join(root, benchmark.folder);
  const [stem] = benchmark.problem.split(/[-.]/);
  const name = [`${stem}-domain.pddl`, `domain-${stem}.pddl`].find((file) => existsSync(join(folder, file)));
  const domain = readDomain(await loadSource(join(folder, name ?? "domain.pddl")));
  const problem = readProblem(await loadSource(join(folder, benchmark.problem)), domain);
  const model = modelOf(domain, benchmark.folder);
  const start = cpuSeconds();
  let grounded: number | undefined;
  const result = await findPlan(model, problem, {
    ...options,
    onProgress: ({ phase }) => {
      if (phase === "search") grounded ??= cpuSeconds();
    },
  });
  const end = cpuSeconds();
  grounded ??= end;
  const check = result.status === "solved" && checkPlan(domain, problem, result.plan);
  const valid = check && check.valid && check.cost === result.cost;
  return { result, valid, grounding: grounded - start, search: end - grounded };
}

async function main(root: string): Promise<void> {
  const { values, positionals: filters } = parseArgs({
    options: { optimal: { type: "boolean" }, "time-limit": { type: "string", default: "60" } },
    allowPositionals: true,
  });
  const options = { optimal: values.optimal, timeLimit: Number(values["time-limit"]) };
  const print = (task: string, ...cells: (string | number)[]): void =>
    console.log(task.padEnd(56) + cells.map((cell) => String(cell).padStart(12)).join(""));
  print("task", "cost", "expanded", "grounding", "search", ...(values.optimal ? ["FD expanded", "FD search"] : []));
  const tally = { right: 0, wrong: 0, "gave up": 0, unsupported: 0 };
  const logRatios: number[] = [];
  for (const benchmark of values.optimal ? optimalBenchmarks(root) : allBenchmarks(root)) {
    const { folder, problem, reference } = benchmark;
    const task = `${folder}/${problem}`;
    if (filters.length > 0 && !filters.some((filter) => task.includes(filter))) continue;
    const measured = await measure(root, benchmark, options).catch((error: unknown) => {
      if (reference || !(error instanceof InputError)) throw error;
      tally.unsupported++;
    });
    if (!measured) continue;
    const { result, valid, grounding, search } = measured;
    const outcome = result.status === "solved" ? result.cost : result.status;
    const right = valid && (!reference || outcome === reference.cost);
    const verdict = right ? "right" : !reference && outcome === "gave-up" ? "gave up" : "wrong";
    tally[verdict]++;
    const theirs = reference ? [reference.expanded, reference.seconds.toFixed(3)] : [];
    const flag = verdict === "wrong" ? ["WRONG"] : [];
    print(task, outcome, result.expanded, grounding.toFixed(3), search.toFixed(3), ...theirs, ...flag);
    if (reference && reference.seconds > NOTABLE_SECONDS) logRatios.push(Math.log(search / reference.seconds));
  }
  console.log(
    Object.entries(tally)
      .map(([verdict, count]) => `${count} ${verdict}`)
      .join(", "),
  );
  if (logRatios.length > 0) {
    const mean = Math.exp(logRatios.reduce((sum, ratio) => sum + ratio) / logRatios.length).toFixed(2);
    const scope = `the ${logRatios.length} tasks that take it over ${NOTABLE_SECONDS} s`;
    console.log(`Search takes ${mean} times as long as Fast Downward's, as a geometric mean over ${scope}`);
  }
  if (tally.wrong > 0) process.exitCode = 1;
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  if (process.env.ASSAY_DATA) {
    await main(join(process.env.ASSAY_DATA, "data", "ipc"));
  } else {
    console.error("Set ASSAY_DATA to the folder that holds data/ipc.");
    process.exitCode = 2;
  }
}
