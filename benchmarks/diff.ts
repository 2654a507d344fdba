/**
 * `assay diff` on copies of the domains of data/adl, beside the referee's equivalent.py. Exits 1 on a wrong verdict.
 *
 *   npx tsx benchmarks/diff.ts [FOLDER...]
 *
 * Each domain is compared with a rewritten copy that behaves alike, and with MUTANTS (10) copies that have one small
 * change, of which every other one is rewritten too.
 */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Domain } from "../src/core/domain.js";
import { seeded } from "../src/core/random.js";
import type { DomainDiff } from "../src/index.js";
import { loadSource, readDomain, writeDomain } from "../src/pddl/index.js";
import { assay, inScratch } from "./support/command.js";
import { data } from "./support/data.js";
import { mutated, rewritten } from "./support/mutate.js";
import { foldersOf, referee } from "./support/referee.js";
import { chosen, sum, table } from "./support/table.js";

const MUTANTS = Number(process.env.MUTANTS ?? 10);

interface Trial {
  readonly result: DomainDiff;
  readonly seconds: number;
  readonly megabytes: number;
  /** Whether the referee names the same actions. It does not read derived predicates. */
  readonly agrees?: boolean;
}

/** The referee is slow, so it is given only the actions that the mutation changed. */
function trial(original: Domain, path: string, copy: Domain, changed: readonly string[]): Trial {
  return inScratch((folder) => {
    const write = (name: string, domain: Domain): string => {
      writeFileSync(join(folder, name), writeDomain(domain));
      return join(folder, name);
    };
    const { stdout, cpuSeconds: seconds, megabytes } = assay("diff", path, write("copy.pddl", copy), "--json");
    const result: DomainDiff = JSON.parse(stdout);
    if (original.axioms) return { result, seconds, megabytes };
    const paths = [original, copy].map((domain, at) =>
      write(`${at}.pddl`, { ...domain, actions: domain.actions.filter(({ name }) => changed.includes(name)) }),
    );
    const faults = changed.length > 0 ? Object.keys(JSON.parse(referee("equivalent.py", ...paths)).faults) : [];
    const found = new Set(result.counterexamples?.flatMap((example) => ("step" in example ? example.step[0] : [])));
    const agrees = !result.inconclusive && [...found].sort().join() === faults.sort().join();
    if (!agrees)
      console.error(`The referee finds [${faults}] in this copy of ${path}:\n${writeDomain(copy)}\n${stdout}`);
    return { result, seconds, megabytes, agrees };
  });
}

function extent({ equal, coverage = [] }: DomainDiff): string | number {
  if (!equal) return "NOT EQUAL";
  const least = Math.min(...coverage.map(({ objects }) => (objects === "any" ? Infinity : Number(objects))));
  return least === Infinity ? "any" : least;
}

const row = table(
  "Domain",
  "Objects covered, if rewritten",
  "Mutants that differ",
  "That do not",
  "Inconclusive",
  "Referee agrees",
  "Median CPU s",
  "Most",
  "MB",
);
for (const name of chosen(foldersOf("adl"))) {
  const path = data("adl", name, "domain.pddl");
  const domain = readDomain(await loadSource(path));
  const random = seeded(`diff ${name}`);
  const alike = trial(domain, path, rewritten(random, domain), []);
  const mutants = Array.from({ length: MUTANTS }, (_, index) => {
    const mutant = mutated(random, domain);
    const changed = mutant.actions.flatMap((action, at) => (action === domain.actions[at] ? [] : action.name));
    return trial(domain, path, index % 2 ? rewritten(random, mutant) : mutant, changed);
  });
  const count = (test: (one: Trial) => unknown): number => sum(mutants.map((one) => Number(Boolean(test(one)))));
  const all = [alike, ...mutants];
  const seconds = all.map((one) => one.seconds).sort((a, b) => a - b);
  row(
    name,
    extent(alike.result),
    count(({ result }) => result.counterexamples?.length),
    count(({ result }) => result.equal),
    count(({ result }) => result.inconclusive),
    domain.axioms ? "" : count(({ agrees }) => agrees),
    ...[seconds[seconds.length >> 1], Math.max(...seconds)].map((one) => one.toFixed(1)),
    Math.max(...all.map(({ megabytes }) => megabytes)),
  );
  if (alike.result.counterexamples?.length || all.some(({ agrees }) => agrees === false)) process.exitCode = 1;
}
