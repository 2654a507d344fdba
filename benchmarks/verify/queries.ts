/** The queries that one property takes from a bare vocabulary, beside those of an exact model. A mean over SEEDS (1) seeds. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Verification } from "../../src/formats/verification.js";
import { assay, inScratch } from "../support/command.js";
import { agentCommand, learn, referee, type Task, taskOf } from "../support/referee.js";
import { median, sum, table } from "../support/table.js";
import { AIA_PROPERTIES } from "./aia.js";

const SEEDS = Array.from({ length: Number(process.env.SEEDS ?? 1) }, (_, seed) => ["--seed", `${seed}`]);
const SETTINGS = { "New objects": ["--new-objects"], "The problem's objects": [] };

/** The referee's count. The verdict, and the counterexample's length, must be the true domain's. */
function queriesFor(task: Task, property: string, flags: readonly string[]): number {
  return inScratch((folder) => {
    const [vocabulary, file, log, out] = ["vocabulary.pddl", "property", "log", "out"].map((name) =>
      join(folder, name),
    );
    writeFileSync(vocabulary, referee("vocabulary.py", task.domain));
    writeFileSync(file, property);
    const verdict = (model: string, ...more: string[]) =>
      (JSON.parse(assay("verify", model, task.problems[0], file, "--json", ...more).stdout) as Verification)
        .properties[0];
    const agent = agentCommand(task, "--log", log, ...flags.filter((flag) => flag === "--new-objects"));
    const [truth, found] = [verdict(task.domain), verdict(vocabulary, "--agent-cmd", agent, "--out", out, ...flags)];
    const confirmed = found.status === "holds" || found.basis === "agent";
    if (found.status !== truth.status || !confirmed || found.plan?.length !== truth.plan?.length) {
      console.error(`${task.domain} ${flags.join(" ")}: ${JSON.stringify(found)}`);
      process.exitCode = 1;
    }
    return readFileSync(log, "utf8").trim().split("\n").length;
  });
}

for (const [setting, given] of Object.entries(SETTINGS)) {
  const row = table(setting, "Exact model", "Holds", "Violated");
  const shares = Object.entries(AIA_PROPERTIES).map(([name, { holds, violated }]) => {
    const task = taskOf("aia", name);
    const mean = (count: (flags: string[]) => number): number =>
      sum(SEEDS.map((seed) => count([...given, "--audit", "0", ...seed]))) / SEEDS.length;
    const whole = mean((flags) => learn(task, flags).queries);
    const costs = [holds, violated].map((property) => mean((flags) => queriesFor(task, property, flags)));
    row(name, whole, ...costs);
    return costs.map((cost) => cost / whole);
  });
  row("**Median share**", "", ...[0, 1].map((at) => median(shares.map((one) => one[at])).toFixed(2)));
  console.log(`\nMedian share of all the properties: ${median(shares.flat()).toFixed(2)}`);
}
