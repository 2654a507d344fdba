/** What the default audit flags, what it leaves alone, and what `--confirm` recovers. Name parts to run only those. */
import { domainOf } from "../src/core/model.js";
import { randomModel, randomOutsider } from "../test/support/random-domain.js";
import { inScratch } from "./support/command.js";
import { randomTask } from "./support/random-task.js";
import { ADL, foldersOf, ipcInClass, type Learned, learn, score, type Task, taskOf } from "./support/referee.js";
import { chosen, sum, table } from "./support/table.js";

const SEEDS = Array.from({ length: 100 }, (_, seed) => seed);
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

function random(): void {
  const row = table("Given", "Domains", "Flagged", "With the right cause", "Another action blamed", "Seeds missed");
  for (const [kind, cause] of [
    ["when", "conditional-effect"],
    ["or", "disjunction"],
  ] as const) {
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

const PARTS: Record<string, () => void> = { outsiders, confirm, random, insiders };
for (const part of chosen(Object.keys(PARTS))) PARTS[part]();
