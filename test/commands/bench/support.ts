import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { root, scratch } from "../../support/cli.js";

export const bundledText = (name, file = "domain.pddl") => readFileSync(join(root, "domains", name, file), "utf8");

/** A scratch folder with these files. */
export function tree(files: Record<string, string>): string {
  const folder = scratch();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

export const lamp = (precondition = "(plugged ?x)", effect = "(on ?x)") =>
  `(define (domain lamp) (:predicates (on ?x) (plugged ?x) (charged ?x))
     (:action switch :parameters (?x) :precondition ${precondition} :effect ${effect}))`;

export const SETTINGS = {
  firstSeed: 0,
  seeds: 2,
  start: "any",
  newObjects: true,
  minimize: "queries",
  positivePreconditions: false,
  baseline: true,
} as const;

export const headerFor = (names: string[], index = 1, count = 1, settings = {}) => ({
  format: 1 as const,
  command: "bench" as const,
  shard: { index, count },
  sweep: {
    version: "1.0.0",
    settings: { ...SETTINGS, ...settings },
    tasks: names.map((name) => ({ name, files: ["domain.pddl"], digest: "0" })),
  },
});

/** Results without what the clock measured. */
export const untimed = (results) => JSON.stringify(results, (key, value) => (key === "seconds" ? undefined : value), 1);
