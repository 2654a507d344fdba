/** What the default audit flags, what it leaves alone, and what `--confirm` recovers. Name parts to run only those. */
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Agent } from "../src/agents/agent.js";
import { simulatedAgent } from "../src/agents/simulated.js";
import type { Atom } from "../src/core/atom.js";
import type { Domain, Problem } from "../src/core/domain.js";
import { UnsupportedError } from "../src/core/errors.js";
import { domainOf, modelOf } from "../src/core/model.js";
import type { AssessmentRecord } from "../src/formats/assessment.js";
import { loadSource, readDomain } from "../src/pddl/index.js";
import { randomModel, randomOutsider } from "../test/support/random-domain.js";
import { randomStart, reachableOutsider } from "../test/support/reachable-outsider.js";
import { assay, inScratch } from "./support/command.js";
import { data } from "./support/data.js";
import { writeTask } from "./support/random-adl.js";
import { randomTask } from "./support/random-task.js";
import {
  ADL,
  differing,
  foldersOf,
  ipcInClass,
  type Learned,
  learn,
  score,
  type Task,
  taskOf,
} from "./support/referee.js";
import { chosen, sum, table } from "./support/table.js";

const SEEDS = Array.from({ length: Number(process.env.AGENTS ?? 100) }, (_, seed) => seed);
/** The audit from reachable states was designed on the seeds below this one, so those say little about others. */
const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1000);
const ODD_RULES = [
  ["when", "conditional-effect"],
  ["or", "disjunction"],
] as const;
const FLAKY = ["--flaky", "0.1"];

const contradicted = ({ assessment }: Learned) => assessment.capabilities.filter((one) => one.contradiction);

function outsiders(): void {
  const row = table("Agent", "Flagged", "Queries", "Contradicted, with the likely cause", "Exact capabilities");
  const agents = [
    ...ADL.map((name) => ({ name, task: taskOf("ipc", name), faults: [] })),
    { name: "rovers, `--flaky 0.1`", task: taskOf("aia", "rovers"), faults: FLAKY },
  ];
  for (const { name, task, faults } of agents) {
    const run = learn(task, [], faults);
    const { capabilities } = run.assessment;
    const causes = contradicted(run).map((one) => `${one.name} (${one.contradiction?.cause})`);
    const exact = capabilities.filter(({ status }) => status === "exact").length;
    row(name, run.code === 1, run.queries, causes.join(", "), `${exact} of ${capabilities.length}`);
  }
}

/** The actions that are written with a conditional effect, a disjunction, a quantifier or a derived predicate. */
function beyondStrips(domain: Domain): string[] {
  const derived = (domain.axioms ?? []).map(({ name }) => name);
  return domain.actions.flatMap((action) => {
    try {
      const [{ precondition }] = modelOf({ ...domain, axioms: [], actions: [action] }, domain.name).actions;
      return precondition.some(({ atom }) => derived.includes(atom[0])) ? action.name : [];
    } catch (error) {
      if (error instanceof UnsupportedError) return action.name;
      throw error;
    }
  });
}

async function adl(): Promise<void> {
  const row = table("Domain", "Beyond STRIPS", "Contradicted", "Partial", "Exact", "Wrongly", "Queries", "CPU s");
  for (const name of process.env.DOMAINS?.split(",") ?? foldersOf("adl")) {
    const [domain, problem] = ["domain.pddl", "small.pddl"].map((file) => data("adl", name, file));
    const beyond = beyondStrips(readDomain(await loadSource(domain)));
    const objects = process.env.PROBLEM_OBJECTS ? ["--no-new-objects"] : [];
    inScratch((out) => {
      const { cpuSeconds } = assay("learn", domain, problem, ...objects, "--out", out);
      const { capabilities, cost }: AssessmentRecord = JSON.parse(readFileSync(join(out, "assessment.json"), "utf8"));
      const [flagged, partial, exact] = ["contradicted", "partial", "exact"].map((status) =>
        capabilities.filter((one) => one.status === status && beyond.includes(one.name)).map((one) => one.name),
      );
      const model = readFileSync(join(out, "model.pddl"), "utf8");
      // An effect may be written as a conditional one and still act like a plain one.
      const unlike = exact.length > 0 ? differing({ domain, problems: [problem] }, model) : [];
      const wrong = exact.filter((one) => unlike.includes(one)).length;
      const [share, queries] = [`${beyond.length} of ${capabilities.length}`, cost.queries + cost.auditQueries];
      row(name, share, flagged.length, partial.length, exact.join(", ") || 0, wrong, queries, Math.round(cpuSeconds));
    });
  }
}

/** Gives the state after each step, as a system does. */
function traced(agent: Agent): Agent {
  return {
    async execute(query, context) {
      const trace: (readonly Atom[])[] = [];
      for (const step of query.plan) {
        const answer = await agent.execute({ ...query, state: trace.at(-1) ?? query.state, plan: [step] }, context);
        if (answer.executed === 0) break;
        trace.push(answer.state);
      }
      return { executed: trace.length, state: trace.at(-1) ?? query.state, trace };
    },
  };
}

function insider(seed: number): { domain: Domain; action?: string; problem: Problem } {
  const domain = domainOf(randomModel(seed));
  return { domain, problem: randomStart(domain, seed) };
}

/** The agent is simulated here, which is several times as fast. Every other one shows the state after each step. */
async function reachable(): Promise<void> {
  const row = table("Given", "Agents", "Flagged", "Right cause", "False flags", "Queries", "Audit queries", "Missed");
  // The built package is several times as fast as its source under tsx.
  const built = new URL("../dist/index.js", import.meta.url).href;
  const { learn: assess }: typeof import("../src/index.js") = await import(built);
  const seeds = SEEDS.map((seed) => FIRST_SEED + seed);
  const folder = mkdtempSync(join(tmpdir(), "assay-benchmark-"));
  for (const [kind, cause] of [...ODD_RULES, ["nothing", "nothing"] as const]) {
    const totals = { flagged: 0, right: 0, blamed: 0, queries: 0, auditQueries: 0 };
    const missed: number[] = [];
    for (const seed of seeds) {
      const { domain, action, problem } = kind === "nothing" ? insider(seed) : reachableOutsider(seed, kind);
      const files = writeTask({ domain, problem }, folder);
      const agent = seed % 2 ? traced(simulatedAgent(domain)) : simulatedAgent(domain);
      const task = { vocabulary: files.domain, problems: [files.problem], agent };
      const { capabilities, cost } = await assess({ ...task, start: "reachable" });
      const found = capabilities.find(({ name }) => name === action)?.contradiction;
      if (action && !found) missed.push(seed);
      totals.flagged += Number(!!found);
      totals.right += Number(found?.cause === cause);
      totals.blamed += capabilities.filter(({ name, contradiction }) => contradiction && name !== action).length;
      totals.queries += cost.queries;
      totals.auditQueries += cost.auditQueries;
    }
    row(cause, seeds.length, ...Object.values(totals), missed.join(", ") || "none");
  }
  rmSync(folder, { recursive: true });
}

function random(): void {
  const row = table("Given", "Domains", "Flagged", "With the right cause", "Another action blamed", "Seeds missed");
  for (const [kind, cause] of ODD_RULES) {
    const results = SEEDS.map((seed) => {
      const { domain, action } = randomOutsider(seed, kind);
      const found = contradicted(inScratch((folder) => learn(randomTask(domain, folder), [])));
      const contradiction = found.find(({ name }) => name === action)?.contradiction;
      return { seed, cause: contradiction?.cause, others: found.some(({ name }) => name !== action) };
    });
    const missed = results.filter((one) => !one.cause).map(({ seed }) => seed);
    const right = results.filter((one) => one.cause === cause).length;
    const blamed = results.filter(({ others }) => others).length;
    row(cause, SEEDS.length, SEEDS.length - missed.length, right, blamed, missed.join(", ") || "none");
  }
}

function insiders(): void {
  const row = table(
    "Agents in the class",
    "Runs",
    "Flagged",
    "Exact",
    "Learning queries",
    "Audit queries",
    "Audit steps",
  );
  const judged = (task: Task, flags: string[]) => {
    const run = learn(task, flags);
    return { ...run.assessment.cost, flagged: run.code === 1, exact: score(task, run.model).exact };
  };
  const aia = (flags: string[]) => foldersOf("aia").map((name) => judged(taskOf("aia", name), flags));
  const sets = {
    AIA: () => aia([]),
    "AIA, `--new-objects`": () => aia(["--new-objects"]),
    "Competition, `--new-objects`": () => ipcInClass().map((name) => judged(taskOf("ipc", name), ["--new-objects"])),
    Random: () =>
      SEEDS.map((seed) => inScratch((folder) => judged(randomTask(domainOf(randomModel(seed)), folder), []))),
  };
  for (const [name, run] of Object.entries(sets)) {
    if (!name.startsWith(process.env.SET ?? "")) continue;
    const runs = run();
    const keys = ["flagged", "exact", "queries", "auditQueries", "auditSteps"] as const;
    row(name, runs.length, ...keys.map((key) => sum(runs.map((one) => Number(one[key])))));
  }
}

function confirm(): void {
  const row = table("Domain", "Seeds", "True model", "Flagged", "Mean queries", "Intervals that hold 0.1");
  for (const name of ["gripper", "rovers"]) {
    const task = taskOf("aia", name);
    const runs = SEEDS.slice(0, 10).map((seed) => learn(task, ["--confirm", "5", "--seed", String(seed)], FLAKY));
    const rates = runs.flatMap(({ assessment }) => assessment.capabilities.flatMap((one) => one.failureRate ?? []));
    const holding = rates.filter(({ interval: [low, high] }) => low <= 0.1 && 0.1 <= high);
    const right = runs.filter(({ model }) => score(task, model).exact).length;
    const flagged = runs.filter(({ code }) => code === 1).length;
    const queries = Math.round(sum(runs.map((run) => run.queries)) / runs.length);
    row(name, runs.length, right, flagged, queries, `${holding.length} of ${rates.length}`);
  }
}

const PARTS: Record<string, () => void | Promise<void>> = { outsiders, adl, confirm, random, reachable, insiders };
for (const part of chosen(Object.keys(PARTS))) await PARTS[part]();
