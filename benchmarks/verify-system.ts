/**
 * Checks properties on a real program that can only be reset, from its bare vocabulary, over SEEDS (10) seeds.
 *
 *   npx tsx benchmarks/verify-system.ts [SCRIPT PROPERTIES]
 *
 * A script has the commands of those in benchmarks/systems. The default is files.py, with verify/files.pddl.
 */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { atomText } from "../src/core/atom.js";
import type { Verification } from "../src/formats/verification.js";
import { inScratch } from "./support/command.js";
import { SEEDS, system, withSystem } from "./support/systems.js";
import { table } from "./support/table.js";

const own = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const [script = own("systems/files.py"), properties = own("verify/files.pddl")] = process.argv.slice(2);

const row = table("Seed", "Property", "Verdict", "Rests on", "Plan", "Queries", "Steps", "CPU s");
for (let seed = 0; seed < SEEDS; seed++) {
  const run = inScratch((folder) => {
    const inputs = ["vocabulary", "problem"].map((name) => {
      writeFileSync(join(folder, name), system(script, name));
      return join(folder, name);
    });
    const flags = ["--class", "adl", "--start", "reachable", "--seed", `${seed}`, "--json"];
    return withSystem(script, false, ["verify", ...inputs, properties, ...flags], join(folder, "out"));
  });
  for (const { name, status, basis = "", plan = [] } of (JSON.parse(run.stdout) as Verification).properties)
    row(seed, name, status, basis, plan.map(atomText).join(" "), run.queries, run.steps, run.cpuSeconds.toFixed(1));
}
