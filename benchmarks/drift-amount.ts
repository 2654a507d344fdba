/** Accuracy and queries against the amount of drift, on generated old models. Run on all domains, it writes the plot. */
import { writeFileSync } from "node:fs";
import { seeded } from "../src/core/random.js";
import { accuracy, cases, mean } from "./drift/cases.js";
import { drifted } from "./drift/generate.js";
import { asFile, drift, readModel } from "./drift/run.js";
import { type Panel, plot } from "./support/plot.js";
import { table } from "./support/table.js";

const PERCENTS = [0, 10, 25, 50, 75, 100];
const SEEDS = [0, 1];
const PLOT = new URL("../docs/images/drift.svg", import.meta.url);
const MEASURES = [
  { title: "--scope all: an exact model", yLabel: "Queries", digits: 1 },
  { title: "--scope suspects: its cost", yLabel: "Queries", digits: 1 },
  { title: "--scope all, at DAAISy's budget", yLabel: "Accuracy", digits: 3, yRange: [0.9, 1] },
  { title: "--scope suspects: its model", yLabel: "Accuracy", digits: 3, yRange: [0.9, 1] },
] as const;

/** By domain, amount of drift and measure. */
const results = cases.map(({ name, task, traced, budget }) =>
  PERCENTS.map((percent) => {
    const samples = (percent === 0 ? [0] : SEEDS).map((seed) =>
      asFile(drifted(readModel(task.domain), percent / 100, seeded(`${name} ${percent} ${seed}`)), (old) => {
        const settings = [["--new-objects"], ["--new-objects", "--scope", "suspects"], ["--budget", String(budget)]];
        const [all, suspects, limited] = settings.map((flags) => drift(old, task, [...traced, ...flags]));
        if (accuracy(task, all.model) < 1) throw new Error(`${name}, ${percent}%, seed ${seed}: not exact`);
        return [all.queries, suspects.queries, accuracy(task, limited.model), accuracy(task, suspects.model)];
      }),
    );
    return MEASURES.map((_, measure) => mean(samples.map((sample) => sample[measure])));
  }),
);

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
