/** Learns one action with ten untyped parameters and nearly as many candidate atoms as the limit allows. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { inScratch } from "./support/command.js";
import { learn, score } from "./support/referee.js";
import { sum, table } from "./support/table.js";

const PARAMETERS = 10;
const ARITIES = [5, ...[4, 3, 2].flatMap((arity) => Array<number>(9).fill(arity)), 1, 1, 1, 1, 1];

const terms = (prefix: string, count: number): string =>
  Array.from({ length: count }, (_, at) => `${prefix}${at}`).join(" ");

const DOMAIN = `(define (domain wide)
  (:predicates ${ARITIES.map((arity, at) => `(p${at} ${terms("?v", arity)})`).join(" ")})
  (:action act :parameters (${terms("?x", PARAMETERS)})
    :precondition (and (p0 ${terms("?x", 5)}) (p27 ?x1 ?x2) (p32 ?x0))
    :effect (and (not (p32 ?x0)) (p31 ?x3))))`;
const PROBLEM = `(define (problem wide) (:domain wide) (:objects ${terms("o", PARAMETERS)}) (:init) (:goal (and)))`;

inScratch((folder) => {
  const [domain, problem] = ["domain.pddl", "problem.pddl"].map((name) => join(folder, name));
  writeFileSync(domain, DOMAIN);
  writeFileSync(problem, PROBLEM);
  const task = { domain, problems: [problem] };
  const run = learn(task, ["--new-objects", "--audit", "0"]);
  const exact = score(task, run.model).exact && run.assessment.status === "exact";
  const row = table("Candidates", "Exact", "Queries", "Seconds", "Assay's CPU seconds", "Peak MB");
  const times = [run.seconds, run.cpuSeconds].map((seconds) => seconds.toFixed(1));
  row(sum(ARITIES.map((arity) => PARAMETERS ** arity)), exact, run.queries, ...times, run.megabytes);
});
