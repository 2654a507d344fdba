/** The time and memory of searches that must meet a million states, since no cheap proof applies. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Verification } from "../../src/formats/verification.js";
import { assay, inScratch } from "../support/command.js";
import { table } from "../support/table.js";

const names = (stem: string, count: number): string[] => Array.from({ length: count }, (_, at) => `${stem}${at}`);
const each = (stem: string, count: number, atom: (name: string) => string): string =>
  names(stem, count).map(atom).join(" ");

/** Each step toggles a lamp and the parity, so an odd parity never goes with all lamps off. No pair of facts shows that. */
const LAMPS = {
  domain: `(:predicates (on ?l) (odd))
    (:action toggle :parameters (?l) :effect (and (when (on ?l) (not (on ?l))) (when (not (on ?l)) (on ?l))
      (when (odd) (not (odd))) (when (not (odd)) (odd))))`,
  problem: `(:objects ${names("l", 20).join(" ")}) (:init)`,
};
const DARK = "(forall (?l) (not (on ?l)))";

const BLOCKS = {
  domain: `(:predicates (on ?a ?b) (down ?a) (clear ?a) (held ?a) (free))
    (:action take :parameters (?a) :precondition (and (free) (clear ?a) (down ?a))
      :effect (and (held ?a) (not (free)) (not (clear ?a)) (not (down ?a))))
    (:action put :parameters (?a) :precondition (held ?a) :effect (and (free) (clear ?a) (down ?a) (not (held ?a))))
    (:action lift :parameters (?a ?b) :precondition (and (free) (clear ?a) (on ?a ?b))
      :effect (and (held ?a) (clear ?b) (not (free)) (not (clear ?a)) (not (on ?a ?b))))
    (:action stack :parameters (?a ?b) :precondition (and (held ?a) (clear ?b))
      :effect (and (free) (clear ?a) (on ?a ?b) (not (held ?a)) (not (clear ?b))))`,
  problem: `(:objects ${names("b", 8).join(" ")}) (:init (free) ${each("b", 8, (one) => `(down ${one}) (clear ${one})`)})`,
};

const CHECKS = [
  ["8 blocks, STRIPS", BLOCKS, "always", "(always (not (and (on b0 b1) (on b1 b2) (on b2 b0))))"],
  ["8 blocks, STRIPS", BLOCKS, "possible", "(always (possible (forall (?a) (down ?a))))"],
  ["20 lamps, ADL", LAMPS, "always", `(always (not (and (odd) ${DARK})))`],
  ["20 lamps, ADL", LAMPS, "at-most-once", `(at-most-once (and (odd) ${DARK}))`],
  ["20 lamps, ADL", LAMPS, "possible", `(always (possible ${DARK}))`],
] as const;

const row = table("Task", "Property", "Verdict", "States", "CPU s", "MB");
for (const [name, { domain, problem }, kind, property] of CHECKS) {
  const { stdout, cpuSeconds, megabytes } = inScratch((folder) => {
    const texts = [`(define (domain d) ${domain})`, `(define (problem p) ${problem})`, property];
    const paths = texts.map((_, at) => join(folder, `${at}.pddl`));
    for (const [at, path] of paths.entries()) writeFileSync(path, texts[at]);
    return assay("verify", ...paths, "--json");
  });
  const [{ status, states }] = (JSON.parse(stdout) as Verification).properties;
  row(name, kind, status, states, cpuSeconds.toFixed(1), megabytes);
  if (status !== "holds") process.exitCode = 1;
}
