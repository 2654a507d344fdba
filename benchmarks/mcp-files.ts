/** examples/mcp-files over SEEDS (10) seeds, each model scored on 5,000 random steps over more paths. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { assay, inScratch } from "./support/command.js";
import { SEEDS, system } from "./support/systems.js";
import { table } from "./support/table.js";

const path = (name: string): string => fileURLToPath(new URL(name, import.meta.url));
const [vocabulary, problem, agent] = ["vocabulary.pddl", "problem.pddl", "agent.ts"].map((name) =>
  path(`../examples/mcp-files/${name}`),
);

const row = table("Seed", "Status", "Queries", "Steps", "Accuracy", "By effect");
for (let seed = 0; seed < SEEDS; seed++) {
  inScratch((folder) => {
    const out = join(folder, "out");
    assay("learn", vocabulary, problem, "--agent-module", agent, "--class", "adl", "--seed", `${seed}`, "--out", out);
    const { status, cost } = JSON.parse(readFileSync(join(out, "assessment.json"), "utf8"));
    const { accuracy, byEffect } = JSON.parse(system(path("systems/mcp_files.py"), "5000", join(out, "model.pddl")));
    row(seed, status, cost.queries, cost.steps, accuracy, byEffect);
  });
}
