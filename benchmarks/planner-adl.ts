/**
 * Cheapest plans for each small.pddl of data/adl, beside Fast Downward's. VAL checks Assay's plans, and `assay validate`
 * checks Fast Downward's. Exits 1 if two costs differ or a plan is invalid. LIMIT (120) is the seconds for
 * each planner. Where one gives up, they are also compared on a goal that is a few steps away.
 *
 *   npx tsx benchmarks/planner-adl.ts [FOLDER...]
 */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Condition } from "../src/core/domain.js";
import { seeded } from "../src/core/random.js";
import { CompiledAction } from "../src/lifted/action.js";
import { ProblemInstance } from "../src/lifted/problem-instance.js";
import { State } from "../src/lifted/state.js";
import { randomWalk } from "../src/lifted/walk.js";
import { loadSource, readDomain, readProblem } from "../src/pddl/index.js";
import { fastDownward, val } from "./planner/planners.js";
import type { Task } from "./planner/tasks.js";
import { assay, inScratch } from "./support/command.js";
import { data } from "./support/data.js";
import { type RandomAdl, writeTask } from "./support/random-adl.js";
import { foldersOf } from "./support/referee.js";
import { chosen, table } from "./support/table.js";

const LIMIT_SECONDS = Number(process.env.LIMIT ?? 120);
const WALK = 5;

// Its LM-cut takes neither conditional effects nor derived predicates.
const [downward, accepts] = [fastDownward(LIMIT_SECONDS, { heuristic: "blind", mayGiveUp: true }), val()];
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

/** Whether both planners found a plan. */
function compare(name: string, { domain, problem }: Omit<Task, "name">): boolean {
  const ours = assay("plan", domain, problem, "--optimal", "--time-limit", String(LIMIT_SECONDS));
  const cost = Number(/; cost = (\S+)/.exec(ours.stdout)?.[1]);
  const theirs = downward({ domain, problem });
  const isValid = (folder: string): boolean => {
    writeFileSync(join(folder, "plan"), theirs.plan);
    const check = JSON.parse(assay("validate", domain, problem, join(folder, "plan"), "--json").stdout);
    return check.valid && check.cost === theirs.cost;
  };
  const valid = [
    ours.code === 0 ? accepts({ name, domain, problem }, ours.stdout) : "",
    theirs.plan && inScratch(isValid),
  ];
  const costs = [cost, theirs.cost].map((one) => (Number.isNaN(one) ? "gave up" : one));
  row(name, ...costs, ...valid, ours.cpuSeconds.toFixed(1), theirs.total.toFixed(1), ours.megabytes);
  if (ours.code === 1 || Math.abs(cost - theirs.cost) > 0 || valid.includes(false)) process.exitCode = 1;
  return !costs.includes("gave up");
}

/** The same start, and as the goal the atoms that a random walk makes true. */
async function nearer(paths: Omit<Task, "name">): Promise<RandomAdl> {
  const domain = readDomain(await loadSource(paths.domain));
  const problem = readProblem(await loadSource(paths.problem), domain);
  const start = State.of(new ProblemInstance(domain, problem.objects), problem.init);
  const actions = domain.actions.map((action) => new CompiledAction(domain, action));
  const visited = [start];
  randomWalk(
    actions,
    start,
    WALK,
    seeded("nearer"),
    (next) => !visited.some((one) => one.equals(next)) && visited.push(next) > 0,
  );
  const added = start.changesTo(visited[visited.length - 1]).filter(({ positive }) => positive);
  const operands = added.map(({ fact }): Condition => ({ kind: "atom", atom: start.instance.atom(fact) }));
  return { domain, problem: { ...problem, goal: { kind: "and", operands } } };
}

for (const name of chosen(foldersOf("adl"))) {
  const [domain, problem] = ["domain.pddl", "small.pddl"].map((file) => data("adl", name, file));
  if (compare(name, { domain, problem })) continue;
  const task = await nearer({ domain, problem });
  inScratch((folder) => compare(`${name}, a nearer goal`, { domain, problem: writeTask(task, folder).problem }));
}
