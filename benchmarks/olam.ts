/** OLAM from PyPI on the smaller of its domains, scored as Assay is in reachable.ts. PYTHON must have `olam`. */
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { inScratch, PYTHON } from "./support/command.js";
import { referee, score, taskOf } from "./support/referee.js";
import { chosen, table } from "./support/table.js";

const SCRIPT = fileURLToPath(new URL("support/run_olam.py", import.meta.url));

const row = table("Domain", "Queries", "Seconds", "Recall", "Precision without guards");
for (const name of chosen(["blocksworld", "depots", "gripper", "miconic", "satellite"])) {
  const task = taskOf("online", name, Infinity);
  const started = performance.now();
  const output = inScratch((cwd) => {
    const vocabulary = join(cwd, "vocabulary.pddl");
    writeFileSync(vocabulary, referee("vocabulary.py", task.domain));
    const args = [SCRIPT, vocabulary, task.domain, ...task.problems];
    return execFileSync(PYTHON, args, { cwd, encoding: "utf8" });
  });
  const seconds = (performance.now() - started) / 1000;
  const { attempts, model } = JSON.parse(output.trim().split("\n").at(-1) as string);
  const { recall, precisionWithoutGuards } = score(task, model);
  row(name, attempts, seconds.toFixed(1), recall.toFixed(3), precisionWithoutGuards.toFixed(3));
}
