/** What is learned from traces whose states are only partly observed. Name parts to run only those. */
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { seeded } from "../src/core/random.js";
import { inScratch } from "./support/command.js";
import { data } from "./support/data.js";
import { foldersOf, learn, referee, score, taskOf } from "./support/referee.js";
import { chosen, sum, table } from "./support/table.js";

const SHARES = [0.1, 0.3];
/** OffLAM did not run on these, so they stay out of the mean that is compared with it. */
const UNCOMPARED = ["driverlog", "zenotravel"];
const STEPS = 100_000;

function measured(name: string, share: number) {
  const [task, clean] = [taskOf("noisy", name, 0), data("noisy", name, "0.0")];
  return inScratch((folder) => {
    for (const file of readdirSync(clean))
      writeFileSync(join(folder, file), referee("hide.py", join(clean, file), String(share)));
    const run = learn(task, ["--trace", folder, "--positive-preconditions"], null);
    const { precision, recall } = score(task, run.model);
    const claims = run.assessment.capabilities.flatMap((one) => one.claims);
    const proved = claims.filter(({ status }) => status === "proved").length / claims.length;
    const actions = `${run.safeModel.split("(:action").length - 1} of ${run.assessment.capabilities.length}`;
    return { name, precision, recall, proved, actions, safe: score(task, run.safeModel).safe, cpu: run.cpuSeconds };
  });
}

function accuracy(): void {
  const row = table(
    "Observed",
    "Domain",
    "Precision",
    "Recall",
    "Claims proved",
    "Safe actions",
    "Safe",
    "CPU seconds",
  );
  const fixed = (...values: number[]): string[] => values.map((value) => value.toFixed(2));
  for (const share of SHARES) {
    const observed = `${100 * share}%`;
    const results = foldersOf("noisy").map((name) => {
      const one = measured(name, share);
      row(observed, name, ...fixed(one.precision, one.recall, one.proved), one.actions, one.safe, one.cpu.toFixed(1));
      return one;
    });
    const compared = results.filter(({ name }) => !UNCOMPARED.includes(name));
    const means = (["precision", "recall", "proved"] as const).map(
      (key) => sum(compared.map((one) => one[key])) / compared.length,
    );
    const safe = results.every((one) => one.safe);
    row(observed, `**Mean of ${compared.length}**`, ...means.map((mean) => mean.toFixed(3)), "", safe, "");
  }
}

/** The referee writes one entry a line. The atoms are those that are true at some time. */
function hidden(walk: string, share: number): string {
  const entries = walk.split("\n").slice(1, -2);
  const atomsOf = (line: string): string[] => line.slice(1).match(/\([^()]*\)/g) ?? [];
  const all = new Set<string>();
  for (const line of entries) if (line.startsWith("(:state")) for (const atom of atomsOf(line)) all.add(atom);
  const random = seeded("partial");
  const hide = (line: string): string => {
    const held = new Set(atomsOf(line));
    const seen = [...all].filter(() => random() < share).map((atom) => (held.has(atom) ? atom : `(not ${atom})`));
    return `(:state ${seen.join(" ")})`;
  };
  return `(observation\n${entries.map((line) => (line.startsWith("(:state") ? hide(line) : line)).join("\n")}\n)`;
}

function scale(): void {
  const row = table("Domain", "Observed", "File MB", "CPU seconds", "Peak MB", "Precision", "Recall", "Safe");
  for (const name of ["satellite", "rovers"]) {
    const task = taskOf("aia", name);
    const walk = referee("trace.py", task.domain, ...task.problems, "--length", String(STEPS));
    for (const share of SHARES) {
      inScratch((folder) => {
        const path = join(folder, "walk");
        writeFileSync(path, hidden(walk, share));
        const run = learn(task, ["--trace", path], null);
        if (run.assessment.traceSteps !== STEPS) throw new Error(`${name}: the walk ended early`);
        const { precision, recall } = score(task, run.model);
        const costs = [(statSync(path).size / 2 ** 20).toFixed(1), run.cpuSeconds.toFixed(1), run.megabytes];
        row(
          name,
          `${100 * share}%`,
          ...costs,
          precision.toFixed(2),
          recall.toFixed(2),
          score(task, run.safeModel).safe,
        );
      });
    }
  }
}

const PARTS: Record<string, () => void> = { accuracy, scale };
for (const part of chosen(Object.keys(PARTS))) PARTS[part]();
