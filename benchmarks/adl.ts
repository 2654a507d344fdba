/** `--class adl --new-objects` on the competition's ADL domains, the AIA domains and random ones. Name parts to run only those. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { learn as assess } from "../src/index.js";
import { data } from "./support/data.js";
import { randomAdl, writeTask } from "./support/random-adl.js";
import { differing, foldersOf, type Learned, learn, type Task, taskOf } from "./support/referee.js";
import { chosen, sum, table } from "./support/table.js";

const FLAGS = ["--class", "adl", "--new-objects"];
const RANDOM_DOMAINS = 200;
/** The tests were designed on the domains below this number, so those say little about others. */
const FIRST_DOMAIN = Number(process.env.FIRST_DOMAIN ?? 2000);
/** The referee reads no derived predicates, and settlers is a part of its own. */
const APART = ["psr-middle", "settlers-opt18-adl"];

const small = (name: string): Task => ({
  domain: data("adl", name, "domain.pddl"),
  problems: [data("adl", name, "small.pddl")],
});

const competition = (): string[] => foldersOf("adl").filter((name) => !APART.includes(name));

function measured(task: Task, flags: readonly string[]): Learned & { readonly wrong: readonly string[] } {
  const run = learn(task, flags);
  return { ...run, wrong: differing(task, run.model) };
}

function each(names: readonly string[], taskFor: (name: string) => Task, flags = FLAGS): void {
  const row = table("Domain", "Actions equivalent", "Queries", "Steps", "CPU s", "MB");
  const runs = names.map((name) => {
    const run = measured(taskFor(name), flags);
    const { length } = run.assessment.capabilities;
    row(
      name,
      `${length - run.wrong.length} of ${length}`,
      run.queries,
      run.steps,
      Math.round(run.cpuSeconds),
      run.megabytes,
    );
    return run;
  });
  const right = `${runs.filter(({ wrong }) => wrong.length === 0).length} of ${runs.length} domains`;
  row("**Total**", right, sum(runs.map(({ queries }) => queries)), sum(runs.map(({ steps }) => steps)), "", "");
}

/** The agent is simulated here, which is several times as fast. The referee still judges the models. */
async function random(): Promise<void> {
  const runs: { queries: number; right: boolean }[] = [];
  const folder = mkdtempSync(join(tmpdir(), "assay-benchmark-"));
  for (let seed = FIRST_DOMAIN; seed < FIRST_DOMAIN + RANDOM_DOMAINS; seed++) {
    const { domain, problem } = writeTask(randomAdl(`benchmark ${seed}`), folder);
    const { model, cost } = await assess({ vocabulary: domain, problems: [problem], modelClass: "adl" });
    const wrong = differing({ domain, problems: [problem] }, model);
    if (wrong.length > 0) console.log(`Domain ${seed} differs in ${wrong.join(", ")}.`);
    runs.push({ queries: cost.queries, right: wrong.length === 0 });
  }
  rmSync(folder, { recursive: true });
  const queries = runs.map((run) => run.queries).sort((a, b) => a - b);
  const row = table("Random domains", "Equivalent", "Median queries", "Most queries");
  row(runs.length, runs.filter(({ right }) => right).length, queries[queries.length >> 1], Math.max(...queries));
}

const PARTS: Record<string, () => void | Promise<void>> = {
  competition: () => each(competition(), small),
  "own-objects": () => each(competition(), small, ["--class", "adl"]),
  aia: () => each(foldersOf("aia"), (name) => taskOf("aia", name)),
  random,
  settlers: () => each(["settlers-opt18-adl"], small),
};
for (const part of chosen(Object.keys(PARTS))) await PARTS[part]();
