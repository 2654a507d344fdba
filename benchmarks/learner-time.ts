/**
 * The learner's own time on the public benchmark domains, without an audit. Exits 1 unless every model is exact.
 *
 *   npm run build
 *   npx tsx benchmarks/learner-time.ts [FILTER...]         the ten domains of the AIA paper
 *   npx tsx benchmarks/learner-time.ts --ipc [FILTER...]   the competition domains within the model class
 *
 * It runs the built package (ASSAY_DIST, or dist) cold, and splits the CPU time of `learn`, on all threads, three ways: the
 * agent, the interview (which carries, checks and indexes the answers), and all the rest, which is the learner's.
 * `--known-objects`, `--minimize` and `--seed` change how the agent is questioned.
 */
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { z } from "zod";
import type { Agent } from "../src/index.js";
import { foldersOf, taskOf } from "./support/referee.js";
import { sum, table } from "./support/table.js";

const { values: flags, positionals: filters } = parseArgs({
  allowPositionals: true,
  options: {
    ipc: { type: "boolean", default: false },
    "known-objects": { type: "boolean", default: false },
    minimize: { type: "string", default: "queries" },
    seed: { type: "string", default: "0" },
  },
});
const minimize = z.enum(["queries", "steps"]).parse(flags.minimize);
const set = flags.ipc ? "ipc" : "aia";

const compiled = <Module>(path: string): Promise<Module> =>
  import(pathToFileURL(resolve(process.env.ASSAY_DIST ?? "dist", path)).href);
const { RecordedInterview } = await compiled<typeof import("../src/agents/interview.js")>("agents/interview.js");
const { simulatedAgent } = await compiled<typeof import("../src/agents/simulated.js")>("agents/simulated.js");
const { learn } = await compiled<typeof import("../src/commands/learn.js")>("commands/learn.js");
const { diffModels } = await compiled<typeof import("../src/core/diff.js")>("core/diff.js");
const { modelOf } = await compiled<typeof import("../src/core/model.js")>("core/model.js");
const { loadSource, readDomain } = await compiled<typeof import("../src/pddl/index.js")>("pddl/index.js");

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

let askSeconds = 0;
const { ask } = RecordedInterview.prototype;
RecordedInterview.prototype.ask = async function (batch) {
  const start = cpuSeconds();
  const exchanges = await ask.call(this, batch);
  askSeconds += cpuSeconds() - start;
  return exchanges;
};

/** A folder's first domain and first problem, unless the domain is outside the model class. */
async function taskIn(name: string) {
  const { domain: vocabulary, problems } = taskOf(set, name);
  try {
    const domain = readDomain(await loadSource(vocabulary));
    return [{ name, vocabulary, problems, domain, truth: modelOf(domain, name) }];
  } catch (error) {
    if ((error as Error).name !== "InputError") throw error;
    return [];
  }
}

async function measure({ vocabulary, problems, domain }: (typeof tasks)[number]) {
  const simulated = simulatedAgent(domain);
  let agentSeconds = 0;
  const agent: Agent = {
    execute(query, context) {
      const start = cpuSeconds();
      const answer = simulated.execute(query, context);
      agentSeconds += cpuSeconds() - start;
      return answer;
    },
  };
  const settings = { newObjects: !flags["known-objects"], minimize, seed: Number(flags.seed) };
  askSeconds = 0;
  const start = cpuSeconds();
  const { status, cost, model } = await learn({ vocabulary, problems, agent, audit: 0, ...settings });
  return { learner: cpuSeconds() - start - askSeconds, interview: askSeconds - agentSeconds, status, cost, model };
}

const names = foldersOf(set).filter((name) => filters.length === 0 || filters.some((part) => name.includes(part)));
const tasks = (await Promise.all(names.map(taskIn))).flat();
const runs: ((typeof tasks)[number] & Awaited<ReturnType<typeof measure>>)[] = [];
for (const task of tasks) runs.push({ ...task, ...(await measure(task)) });

const row = table("Domain", "Queries", "Steps", "Learner (s)", "Interview (s)", "Exact");
const isExact = ({ name, truth, status, model }: (typeof runs)[number]): boolean =>
  status === "exact" && diffModels(truth, modelOf(readDomain({ name, text: model }), name)).equal;
function report(name: string, some: typeof runs): void {
  const counts = (["queries", "steps"] as const).map((key) => sum(some.map(({ cost }) => cost[key])));
  const seconds = (["learner", "interview"] as const).map((key) => sum(some.map((run) => run[key])).toFixed(2));
  const exact = some.every(isExact);
  if (!exact) process.exitCode = 1;
  row(name, ...counts, ...seconds, exact);
}
for (const run of runs) report(run.name, [run]);
report("all", runs);
console.log(`\nPeak memory: ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`);
