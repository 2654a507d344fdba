/**
 * Cheapest plans for each small.pddl of data/adl, beside Fast Downward's. VAL checks Assay's plans, and `assay validate`
 * checks Fast Downward's. Exits 1 unless all costs agree and all plans are valid.
 *
 *   npx tsx benchmarks/planner-adl.ts [FOLDER...]
 */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fastDownward, val } from "./planner/planners.js";
import { assay, inScratch } from "./support/command.js";
import { data } from "./support/data.js";
import { foldersOf } from "./support/referee.js";
import { chosen, table } from "./support/table.js";

const LIMIT_SECONDS = 300;

// Its LM-cut takes neither conditional effects nor derived predicates.
const [downward, accepts] = [fastDownward(LIMIT_SECONDS, "blind"), val()];
const row = table(
  "Task",
  "Cost",
  "Fast Downward's",
  "VAL accepts ours",
  "We accept theirs",
  "CPU s",
  "Fast Downward's",
  "MB",
);
for (const name of chosen(foldersOf("adl"))) {
  const [domain, problem] = ["domain.pddl", "small.pddl"].map((file) => data("adl", name, file));
  const ours = assay("plan", domain, problem, "--optimal", "--time-limit", String(LIMIT_SECONDS));
  const cost = Number(/; cost = (\S+)/.exec(ours.stdout)?.[1]);
  const theirs = downward({ domain, problem });
  const check = inScratch((folder) => {
    writeFileSync(join(folder, "plan"), theirs.plan);
    return JSON.parse(assay("validate", domain, problem, join(folder, "plan"), "--json").stdout);
  });
  const valid = [accepts({ name, domain, problem }, ours.stdout), check.valid && check.cost === theirs.cost];
  row(name, cost, theirs.cost, ...valid, ours.cpuSeconds.toFixed(1), theirs.total.toFixed(1), ours.megabytes);
  if (cost !== theirs.cost || valid.includes(false)) process.exitCode = 1;
}
