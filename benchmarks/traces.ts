/** What traces show alone, the queries that they save, and how reading them scales. Name parts to run only those. */
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inScratch } from "./support/command.js";
import { data } from "./support/data.js";
import { foldersOf, learn, referee, score, taskOf } from "./support/referee.js";
import { chosen, sum, table } from "./support/table.js";

const LENGTHS = [1000, 10_000, 100_000];

const traceFlags = (name: string): string[] =>
  readdirSync(data("traces", name))
    .filter((file) => file.endsWith("_traj"))
    .flatMap((file) => ["--trace", data("traces", name, file)]);

function alone(): void {
  const row = table("Domain", "Steps", "Safe", "Recall", "Precision without guards");
  for (const name of foldersOf("traces")) {
    const task = taskOf("traces", name, 0);
    const { safeModel, assessment } = learn(task, traceFlags(name), null);
    const { safe, recall, precisionWithoutGuards } = score(task, safeModel);
    const steps = sum(assessment.capabilities.map(({ successes }) => successes));
    row(name, steps, safe, recall.toFixed(2), precisionWithoutGuards.toFixed(2));
  }
}

function saved(): void {
  const settings = [["--new-objects"], []];
  const row = table("Domain", "Floor", "New objects", "With traces", "Problem's objects", "With traces", "All exact");
  const rows = foldersOf("traces").map((name) => {
    const task = taskOf("traces", name);
    const runs = settings.flatMap((flags) =>
      [[], traceFlags(name)].map((traces) => learn(task, [...flags, ...traces, "--audit", "0"])),
    );
    const scores = runs.map(({ model }) => score(task, model));
    const exact = scores.every((one) => one.exact);
    const costs = runs.map(({ queries, steps }) => `${queries} (${steps})`);
    row(name, scores[0].floor, ...costs, exact);
    return { floor: scores[0].floor, runs, exact };
  });
  const totals = rows[0].runs.map((_, index) => {
    const [queries, steps] = (["queries", "steps"] as const).map((key) =>
      sum(rows.map(({ runs }) => runs[index][key])),
    );
    return `${queries} (${steps})`;
  });
  const exact = rows.every((one) => one.exact);
  row("**Total**", sum(rows.map(({ floor }) => floor)), ...totals, exact);
}

/** The referee writes one entry a line. */
function asJsonLines(entries: readonly string[]): string {
  const convert = (line: string): object => {
    const tuples = [...line.slice(1).matchAll(/\(([^()]*)\)/g)].map(([, words]) => words.split(" "));
    return line.startsWith("(:state") ? { state: tuples } : { action: tuples[0] };
  };
  return entries.map((line) => JSON.stringify(convert(line))).join("\n");
}

function scale(): void {
  const row = table("Steps", "Format", "File MB", "Seconds", "CPU seconds", "Peak MB", "Safe");
  const task = taskOf("aia", "satellite");
  const walk = referee("trace.py", task.domain, ...task.problems, "--length", String(Math.max(...LENGTHS)));
  const entries = walk.split("\n").slice(1, -2);
  for (const length of LENGTHS) {
    const part = entries.slice(0, 2 * length + 1);
    const formats = { bracketed: `(:trajectory\n${part.join("\n")}\n)`, "JSON Lines": asJsonLines(part) };
    for (const [format, text] of Object.entries(formats)) {
      inScratch((folder) => {
        const path = join(folder, "walk");
        writeFileSync(path, text);
        const run = learn(task, ["--trace", path], null);
        const figures = [statSync(path).size / 2 ** 20, run.seconds, run.cpuSeconds].map((value) => value.toFixed(1));
        row((part.length - 1) / 2, format, ...figures, run.megabytes, score(task, run.safeModel).safe);
      });
    }
  }
}

const PARTS: Record<string, () => void> = { alone, saved, scale };
for (const part of chosen(Object.keys(PARTS))) PARTS[part]();
