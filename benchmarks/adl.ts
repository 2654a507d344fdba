/** `--class adl --new-objects` on the competition's ADL domains, the AIA domains and random ones. Name parts to run only those. */
import { inScratch } from "./support/command.js";
import { data } from "./support/data.js";
import { randomAdl, writeTask } from "./support/random-adl.js";
import { differing, foldersOf, type Learned, learn, type Task, taskOf } from "./support/referee.js";
import { chosen, sum, table } from "./support/table.js";

const FLAGS = ["--class", "adl", "--new-objects"];
const RANDOM_DOMAINS = 200;
/** The referee reads no derived predicates, and settlers is a part of its own. */
const APART = ["psr-middle", "settlers-opt18-adl"];

const small = (name: string): Task => ({
  domain: data("adl", name, "domain.pddl"),
  problems: [data("adl", name, "small.pddl")],
});

function measured(task: Task): Learned & { readonly wrong: readonly string[] } {
  const run = learn(task, FLAGS);
  return { ...run, wrong: differing(task, run.model) };
}

function each(names: readonly string[], taskFor: (name: string) => Task): void {
  const row = table("Domain", "Actions equivalent", "Queries", "Steps", "Seconds", "MB");
  const runs = names.map((name) => {
    const run = measured(taskFor(name));
    const { length } = run.assessment.capabilities;
    row(
      name,
      `${length - run.wrong.length} of ${length}`,
      run.queries,
      run.steps,
      Math.round(run.seconds),
      run.megabytes,
    );
    return run;
  });
  const right = `${runs.filter(({ wrong }) => wrong.length === 0).length} of ${runs.length} domains`;
  row("**Total**", right, sum(runs.map(({ queries }) => queries)), sum(runs.map(({ steps }) => steps)), "", "");
}

function random(): void {
  const runs = Array.from({ length: RANDOM_DOMAINS }, (_, seed) =>
    inScratch((folder) => {
      const { domain, problem } = writeTask(randomAdl(`benchmark ${seed}`), folder);
      const { queries, wrong } = measured({ domain, problems: [problem] });
      if (wrong.length > 0) console.log(`Domain ${seed} differs in ${wrong.join(", ")}.`);
      return { queries, right: wrong.length === 0 };
    }),
  );
  const queries = runs.map((run) => run.queries).sort((a, b) => a - b);
  const row = table("Random domains", "Equivalent", "Median queries", "Most queries");
  row(runs.length, runs.filter(({ right }) => right).length, queries[queries.length >> 1], Math.max(...queries));
}

const PARTS: Record<string, () => void> = {
  competition: () =>
    each(
      foldersOf("adl").filter((name) => !APART.includes(name)),
      small,
    ),
  aia: () => each(foldersOf("aia"), (name) => taskOf("aia", name)),
  random,
  settlers: () => each(["settlers-opt18-adl"], small),
};
for (const part of chosen(Object.keys(PARTS))) PARTS[part]();
