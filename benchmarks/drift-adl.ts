/**
 * `assay drift` on changed copies of the domains of data/adl, beside `assay learn`.
 *
 *   npx tsx benchmarks/drift-adl.ts [FOLDER...]
 *
 * Each domain is learned once, and then gets MUTANTS (4) changes of behaviour, one at a time. A mutation never adds a
 * literal, so every other one is taken backward: the copy is the old model, and the domain is the agent.
 */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Domain } from "../src/core/domain.js";
import { seeded } from "../src/core/random.js";
import type { DriftRecord } from "../src/formats/drift.js";
import { diffDomains } from "../src/lifted/equivalence/diff.js";
import { loadSource, readDomain, writeDomain } from "../src/pddl/index.js";
import { assay, inScratch, type Run } from "./support/command.js";
import { data } from "./support/data.js";
import { mutated } from "./support/mutate.js";
import { differing, foldersOf, referee } from "./support/referee.js";
import { chosen, sum, table } from "./support/table.js";

const MUTANTS = Number(process.env.MUTANTS ?? 4);
/** The referee does not read the derived predicates of the one, and the other is not learned. */
const LEFT_OUT = ["psr-middle", "settlers-opt18-adl"];

interface Trial extends Run {
  readonly assessment: DriftRecord;
  readonly queries: number;
  readonly model: string;
}

function mutantsOf(domain: Domain, name: string): Domain[] {
  const [random, mutants] = [seeded(`drift ${name}`), [] as Domain[]];
  while (mutants.length < MUTANTS) {
    const mutant = mutated(random, domain);
    if (diffDomains(domain, mutant).counterexamples?.length) mutants.push(mutant);
  }
  return mutants;
}

const row = table(
  "Domain",
  "`learn`",
  "Unchanged",
  "Exit",
  "Changed, mean",
  "Most",
  "Exit 1",
  "Named",
  "Mended",
  "Most CPU s",
);
for (const name of chosen(foldersOf("adl").filter((folder) => !LEFT_OUT.includes(folder)))) {
  const [path, problem] = ["domain.pddl", "small.pddl"].map((file) => data("adl", name, file));
  const domain = readDomain(await loadSource(path));
  inScratch((folder) => {
    const file = (stem: string, text: string): string => {
      writeFileSync(join(folder, stem), text);
      return join(folder, stem);
    };
    // The referee's agent is too slow on the large states of these tests.
    const run = (command: string, from: string, agent: string, name: string): Trial => {
      const out = join(folder, name);
      const result = assay(command, from, problem, "--class", "adl", "--agent-pddl", agent, "--out", out, "--json");
      const assessment: DriftRecord = JSON.parse(result.stdout);
      return {
        ...result,
        assessment,
        queries: assessment.cost.queries,
        model: readFileSync(join(out, "model.pddl"), "utf8"),
      };
    };
    const learned = run("learn", file("vocabulary.pddl", referee("vocabulary.py", path)), path, "old");
    const same = run("drift", join(folder, "old"), path, "same");
    const trials = mutantsOf(domain, name).map((mutant, index) => {
      const copy = file(`${index}.pddl`, writeDomain(mutant));
      const [old, agent, truth] = index % 2 ? [copy, path, domain] : [join(folder, "old"), copy, mutant];
      const result = run("drift", old, agent, `changed-${index}`);
      const changed = mutant.actions.find((action, at) => action !== domain.actions[at])?.name;
      const alone = (whole: Domain): string =>
        writeDomain({ ...whole, actions: whole.actions.filter((action) => action.name === changed) });
      const model = alone(readDomain({ name: "model", text: result.model }));
      const task = { domain: file("truth.pddl", alone(truth)), problems: [problem] };
      const named = new Set(result.assessment.ruleChanges?.map(({ capability }) => capability));
      return { ...result, named: [...named].join() === changed, mended: differing(task, model).length === 0 };
    });
    const count = (test: (trial: (typeof trials)[number]) => boolean): string =>
      `${trials.filter(test).length} of ${MUTANTS}`;
    const queries = trials.map((trial) => trial.queries);
    row(
      name,
      learned.queries,
      same.queries,
      same.code,
      Math.round(sum(queries) / MUTANTS),
      Math.max(...queries),
      count(({ code }) => code === 1),
      count(({ named }) => named),
      count(({ mended }) => mended),
      Math.round(Math.max(...[same, ...trials].map(({ cpuSeconds }) => cpuSeconds))),
    );
  });
}
