/**
 * The learner's own time on the domains in $ASSAY_DATA/data, without an audit. Exits 1 unless every model is exact.
 *
 *   npm run build
 *   npx tsx benchmarks/learner-time.ts [FILTER...]         the ten domains of the AIA paper
 *   npx tsx benchmarks/learner-time.ts --ipc [FILTER...]   the competition domains within the model class
 *
 * It runs the compiled package in `--dist`, cold, and splits the CPU time of `learn`, on all threads, three ways: the
 * agent, the interview (which carries, checks and indexes the answers), and all the rest, which is the learner's.
 * `--known-objects`, `--minimize` and `--seed` change how the agent is questioned.
 */
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";

const { values: flags, positionals: filters } = parseArgs({
  allowPositionals: true,
  options: {
    dist: { type: "string", default: "dist" },
    ipc: { type: "boolean", default: false },
    "known-objects": { type: "boolean", default: false },
    minimize: { type: "string", default: "queries" },
    seed: { type: "string", default: "0" },
  },
});
if (!process.env.ASSAY_DATA) throw new Error("set ASSAY_DATA to the folder that holds data/aia and data/ipc");
const root = join(process.env.ASSAY_DATA, "data", flags.ipc ? "ipc" : "aia");

const compiled = (path: string) => import(pathToFileURL(resolve(flags.dist, path)).href);
const { RecordedInterview } = await compiled("agents/interview.js");
const { simulatedAgent } = await compiled("agents/simulated.js");
const { learn } = await compiled("commands/learn.js");
const { diffModels } = await compiled("core/diff.js");
const { modelOf } = await compiled("core/model.js");
const { loadSource, readDomain } = await compiled("pddl/index.js");

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

let askSeconds = 0;
const { ask } = RecordedInterview.prototype;
RecordedInterview.prototype.ask = async function (batch: unknown) {
  const start = cpuSeconds();
  const exchanges = await ask.call(this, batch);
  askSeconds += cpuSeconds() - start;
  return exchanges;
};

/** A folder's first domain and first problem, unless the domain is outside the model class. */
async function taskIn(name: string) {
  const files = readdirSync(join(root, name)).sort();
  const [vocabulary, problem] = [true, false].map((wanted) =>
    join(root, name, files.find((file) => file.includes("domain") === wanted) as string),
  );
  const domain = readDomain(await loadSource(vocabulary));
  try {
    return [{ name, vocabulary, problem, domain, truth: modelOf(domain, name) }];
  } catch (error) {
    if ((error as Error).name !== "InputError") throw error;
    return [];
  }
}

async function measure({ vocabulary, problem, domain }: (typeof tasks)[number]) {
  const simulated = simulatedAgent(domain);
  let agentSeconds = 0;
  const agent = {
    execute(query: unknown) {
      const start = cpuSeconds();
      const answer = simulated.execute(query);
      agentSeconds += cpuSeconds() - start;
      return answer;
    },
  };
  const settings = { newObjects: !flags["known-objects"], minimize: flags.minimize, seed: Number(flags.seed) };
  askSeconds = 0;
  const start = cpuSeconds();
  const { status, cost, model } = await learn({ vocabulary, problems: [problem], agent, audit: 0, ...settings });
  return { learner: cpuSeconds() - start - askSeconds, interview: askSeconds - agentSeconds, status, cost, model };
}

const tasks = [];
for (const entry of readdirSync(root, { withFileTypes: true })) {
  const wanted = filters.length === 0 || filters.some((filter) => entry.name.includes(filter));
  if (entry.isDirectory() && wanted) tasks.push(...(await taskIn(entry.name)));
}
const runs = [];
for (const task of tasks) runs.push({ ...task, ...(await measure(task)) });

const row = (...cells: unknown[]): void => console.log(`| ${cells.join(" | ")} |`);
row("Domain", "Queries", "Steps", "Learner (s)", "Interview (s)", "Model");
row("---", "--:", "--:", "--:", "--:", "---");
const total = { queries: 0, steps: 0, learner: 0, interview: 0 };
for (const { name, truth, status, model, cost, learner, interview } of runs) {
  const exact = status === "exact" && diffModels(truth, modelOf(readDomain({ name, text: model }), name)).equal;
  if (!exact) process.exitCode = 1;
  row(name, cost.queries, cost.steps, learner.toFixed(3), interview.toFixed(3), exact ? "exact" : "NOT EXACT");
  total.queries += cost.queries;
  total.steps += cost.steps;
  total.learner += learner;
  total.interview += interview;
}
row("all", total.queries, total.steps, total.learner.toFixed(3), total.interview.toFixed(3), "");
console.log(`\nPeak memory: ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`);
