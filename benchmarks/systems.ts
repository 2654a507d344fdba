/**
 * `--class adl --start reachable` over SEEDS (10) seeds: on real programs, and on domains with hidden arguments.
 *
 *   npx tsx benchmarks/systems.ts [SCRIPT | DOMAIN]...
 *
 * A script has the commands of those in benchmarks/systems. A domain is one of data/implicit. The default is all of both.
 */
import { readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { inScratch } from "./support/command.js";
import { data } from "./support/data.js";
import { type Learned, learn, referee } from "./support/referee.js";
import { learnSystem, OWN_SYSTEMS, SEEDS, system } from "./support/systems.js";
import { sum, table } from "./support/table.js";

const GOOD = 0.99;

interface Scored extends Pick<Learned, "queries" | "steps" | "cpuSeconds"> {
  readonly score: number;
}

/** Scoring is slow, and many seeds give the same rules. */
function scorer(score: (path: string) => number): (model: string) => number {
  const scores = new Map<string, number>();
  return (model) =>
    inScratch((folder) => {
      const rules = model.replace(/;.*/g, "");
      writeFileSync(join(folder, "model.pddl"), rules);
      scores.set(rules, scores.get(rules) ?? score(join(folder, "model.pddl")));
      return scores.get(rules) as number;
    });
}

function program(script: string): (seed: number) => Scored {
  const score = scorer((path) => JSON.parse(system(script, "score", path, "--large")).accuracy);
  return (seed) => {
    const run = inScratch((folder) => learnSystem(script, seed, join(folder, "out")));
    return { ...run, score: score(run.model) };
  };
}

/** Learns on the first four problems, and scores the lesser of precision and recall on the fifth. */
function implicit(name: string): (seed: number) => Scored {
  const domain = data("implicit", `${name}.pddl`);
  const problems = [1, 2, 3, 4, 5].map((number) => data("online", name, `p0${number}.pddl`));
  const score = scorer((path) => {
    const { precision, recall } = JSON.parse(referee("walks.py", domain, path, problems[4]));
    return Math.min(precision, recall);
  });
  return (seed) => {
    const start = ["--start", "reachable"];
    const run = learn(
      { domain, problems: problems.slice(0, 4) },
      ["--class", "adl", ...start, "--seed", `${seed}`],
      start,
    );
    return { ...run, score: score(run.model) };
  };
}

const named = process.argv.slice(2);
const row = table("Agent", `Seeds that score ${GOOD}`, "Lowest score", "Queries", "Steps", "Most steps", "Most CPU s");
for (const name of named.length > 0
  ? named
  : [...OWN_SYSTEMS, ...readdirSync(data("implicit")).map((file) => basename(file, ".pddl"))]) {
  const measure = name.endsWith(".py") ? program(name) : implicit(name);
  const runs = Array.from({ length: SEEDS }, (_, seed) => measure(seed));
  const of = (field: keyof Scored): number[] => runs.map((run) => run[field]);
  row(
    basename(name, ".py"),
    `${of("score").filter((score) => score >= GOOD).length} of ${SEEDS}`,
    Math.min(...of("score")).toFixed(3),
    ...(["queries", "steps"] as const).map((field) => Math.round(sum(of(field)) / SEEDS)),
    ...(["steps", "cpuSeconds"] as const).map((field) => Math.round(Math.max(...of(field)))),
  );
}
