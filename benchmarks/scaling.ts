/**
 * Time, memory and queries as the work grows tenfold, and the start of `assay --help`.
 *
 *   npm run build
 *   npx tsx benchmarks/scaling.ts [help] [new-objects] [known-objects] [reachable] [traces]
 *
 * FACTOR=30 grows it further, which makes a quadratic cost stand out.
 */
import { spawnSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { AssessmentRecord } from "../src/formats/assessment.js";
import { generate, type Size } from "./scaling/generate.js";
import { assay, inScratch } from "./support/command.js";
import { chosen, sum, table } from "./support/table.js";

const USUAL: Size = { actions: 10, predicates: 24, objects: 30, steps: 1000 };
const FACTOR = Number(process.env.FACTOR ?? 10);
const STARTS = 21;
const HELP_TARGET_MILLISECONDS = 150;

const MODES: Record<string, string[]> = {
  "new-objects": [],
  "known-objects": ["--no-new-objects"],
  reachable: ["--start", "reachable", "--audit", "0"],
  traces: [],
};

function measure(mode: string, size: Size) {
  return inScratch((folder) => {
    const { domain, problem, trace } = generate(mode === "traces" ? size : { ...size, steps: 0 }, folder);
    const out = join(folder, "out");
    const flags = mode === "traces" ? ["--trace", trace, "--agent-pddl", domain] : MODES[mode];
    const run = assay("learn", domain, problem, "--out", out, ...flags);
    const { status, cost }: AssessmentRecord = JSON.parse(readFileSync(join(out, "assessment.json"), "utf8"));
    if (status === "exact" && assay("diff", domain, out).code !== 0) throw new Error(`${mode}: a wrong model`);
    const bytes = sum([join(out, "queries.jsonl"), trace].map((path) => statSync(path).size));
    return { ...run, ...cost, status, data: (bytes / 2 ** 20).toFixed(1) };
  });
}

function growth(mode: string): void {
  console.log(`\n## ${mode}`);
  const row = table("Size", "Model", "Queries", "Steps", "Audit queries", "Data MB", "CPU seconds", "Peak MB");
  const grown = (Object.keys(USUAL) as (keyof Size)[]).filter((key) => key !== "steps" || mode === "traces");
  for (const key of [undefined, ...grown]) {
    const size = key ? { ...USUAL, [key]: FACTOR * USUAL[key] } : USUAL;
    const { status, queries, steps, auditQueries, data, cpuSeconds, megabytes } = measure(mode, size);
    const name = key ? `${size[key].toLocaleString("en")} ${key}` : "usual";
    row(name, status, queries, steps, auditQueries, data, cpuSeconds.toFixed(2), megabytes);
  }
}

function help(): void {
  const median = (values: number[]): number => Math.round(1000 * values.sort((a, b) => a - b)[(STARTS - 1) / 2]);
  const runs = Array.from({ length: STARTS }, () => {
    const started = performance.now();
    spawnSync(process.execPath, ["-e", ""]);
    return { bare: (performance.now() - started) / 1000, ...assay("--help") };
  });
  const [clock, cpu, bare] = (["seconds", "cpuSeconds", "bare"] as const).map((key) =>
    median(runs.map((run) => run[key])),
  );
  const row = table(
    "Command",
    "Milliseconds",
    "CPU milliseconds",
    "Node alone",
    `Under ${HELP_TARGET_MILLISECONDS} ms`,
  );
  row("assay --help", clock, cpu, bare, clock < HELP_TARGET_MILLISECONDS);
}

for (const name of chosen(["help", ...Object.keys(MODES)])) (name === "help" ? help : growth)(name);
