/**
 * How many open claims fold, on a STRIPS Taxi and OLAM's domains, under `--start reachable` with default options.
 * The referee then checks that reversing every folded claim in the true domain changes nothing on its random walks.
 */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { modelOf } from "../src/core/model.js";
import type { AssessmentRecord } from "../src/formats/assessment.js";
import { readDomain, writeModel } from "../src/pddl/index.js";
import { reversed } from "./invariants/reversed.js";
import { inScratch } from "./support/command.js";
import { foldersOf, learn, referee, type Task, taskOf } from "./support/referee.js";
import { chosen, sum, table } from "./support/table.js";

const taxi = (part: string): string => fileURLToPath(new URL(`invariants/taxi-${part}.pddl`, import.meta.url));

function unchanged({ domain, problems }: Task, { capabilities }: AssessmentRecord): boolean {
  const truth = modelOf(readDomain({ name: domain, text: readFileSync(domain, "utf8") }), domain);
  const claims = capabilities.flatMap(({ name, claims }) =>
    claims.filter(({ folded }) => folded).map((claim) => ({ ...claim, action: name })),
  );
  return inScratch((folder) => {
    const file = join(folder, "reversed.pddl");
    writeFileSync(file, writeModel(reversed(truth, claims)));
    return JSON.parse(referee("walks.py", domain, file, ...problems.slice(0, 3))).wrong.length === 0;
  });
}

const row = table("Domain", "Open", "Folded", "Left", "Static predicates", "Rules", "Unchanged");
const results = chosen(["taxi", ...foldersOf("online")]).map((name) => {
  const task =
    name === "taxi" ? { domain: taxi("domain"), problems: [taxi("problem")] } : taskOf("online", name, Infinity);
  const { assessment } = learn(task, ["--start", "reachable"], ["--start", "reachable"]);
  const claims = assessment.capabilities.flatMap((one) => one.claims.filter(({ status }) => status === "open"));
  const [open, folded] = [claims.length, claims.filter((claim) => claim.folded).length];
  const { static: fixed = [], rules = [] } = assessment.invariants ?? {};
  row(name, open, folded, open - folded, fixed.length, rules.length, unchanged(task, assessment));
  return { open, folded };
});
const [open, folded] = (["open", "folded"] as const).map((key) => sum(results.map((result) => result[key])));
row("all", open, folded, open - folded, "", "", "");
