/** Accuracy and queries against the amount of drift, on generated old models. Run on all domains, it writes the plot. */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { drift } from "../src/commands/drift.js";
import { seeded } from "../src/core/random.js";
import { writeModel } from "../src/pddl/index.js";
import { accuracy, cases, mean } from "./drift/cases.js";
import { drifted } from "./drift/generate.js";
import { readModel } from "./drift/run.js";
import { type Panel, plot } from "./support/plot.js";
import { table } from "./support/table.js";

const PERCENTS = [0, 10, 25, 50, 75, 100];
const SEEDS = [0, 1, 2];
const PLOT = new URL("../docs/images/drift.svg", import.meta.url);
const MEASURES = [
  { title: "--scope all: an exact model", yLabel: "Queries", digits: 1 },
  { title: "--scope suspects: its cost", yLabel: "Queries", digits: 1 },
  { title: "--scope all, at DAAISy's budget", yLabel: "Accuracy", digits: 3, yRange: [0.8, 1] },
  { title: "--scope suspects: its model", yLabel: "Accuracy", digits: 3, yRange: [0.8, 1] },
] as const;

const scratch = mkdtempSync(join(tmpdir(), "assay-benchmark-"));

/** One value for each of the measures. The agent is simulated, which gives the referee's answers much sooner. */
async function sample(
  { name, task, trace, budget }: (typeof cases)[number],
  percent: number,
  seed: number,
): Promise<number[]> {
  const [truth, oldModel] = [readModel(task.domain), join(scratch, "old.pddl")];
  writeFileSync(oldModel, writeModel(drifted(truth, percent / 100, seeded(`${name} ${percent} ${seed}`))));
  const options = { oldModel, problems: task.problems, traces: [trace], agent: { pddl: task.domain }, audit: 0 };
  const all = await drift(options);
  const suspects = await drift({ ...options, scope: "suspects" });
  const limited = await drift({ ...options, newObjects: false, budget });
  if (accuracy(task, all.model) < 1) throw new Error(`${name}, ${percent}%, seed ${seed}: not exact`);
  return [all.cost.queries, suspects.cost.queries, accuracy(task, limited.model), accuracy(task, suspects.model)];
}

/** By domain, amount of drift and measure. */
const results = cases.map((): number[][] => []);
for (const [at, domain] of cases.entries()) {
  for (const percent of PERCENTS) {
    const samples: number[][] = [];
    for (const seed of percent === 0 ? [0] : SEEDS) samples.push(await sample(domain, percent, seed));
    results[at].push(MEASURES.map((_, measure) => mean(samples.map((values) => values[measure]))));
  }
}
rmSync(scratch, { recursive: true });

const panels = MEASURES.map(({ digits, ...axes }, measure): Panel => {
  const row = table(`${axes.title} (${axes.yLabel})`, ...PERCENTS.map((percent) => `${percent}%`));
  const lines = cases.map(({ name }, domain) => {
    const values = results[domain].map((measures) => measures[measure]);
    row(name, ...values.map((value) => value.toFixed(digits)));
    return { label: name, points: values.map((value, at) => [PERCENTS[at], value] as const) };
  });
  return { ...axes, xLabel: "Tuples altered (%)", lines };
});
if (process.argv.length === 2) writeFileSync(PLOT, plot(panels));
