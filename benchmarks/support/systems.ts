/** Real programs that can only be reset, behind scripts such as those in benchmarks/systems. */
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { assay, PYTHON, type Run } from "./command.js";
import { shellCommand } from "./referee.js";
import { sum } from "./table.js";

export const SEEDS = Number(process.env.SEEDS ?? 10);
export const OWN_SYSTEMS = ["cookies", "files"].map((name) =>
  fileURLToPath(new URL(`../systems/${name}.py`, import.meta.url)),
);

export interface Counted extends Run {
  /** As the program's own log has them. */
  readonly queries: number;
  readonly steps: number;
  readonly model: string;
}

/** What a script prints. */
export const system = (script: string, ...args: string[]): string =>
  execFileSync(PYTHON, ["-B", script, ...args], { encoding: "utf8" });

/** Runs a command with the program, or its variant, as the agent. */
export function withSystem(script: string, variant: boolean, args: readonly string[], out: string): Counted {
  const log = `${out}.log`;
  const agent = shellCommand(PYTHON, "-B", script, "serve", ...(variant ? ["--variant"] : []), "--log", log);
  const run = assay(...args, "--agent-cmd", agent, "--out", out);
  const counts = readFileSync(log, "utf8").trim().split("\n").map(Number);
  return { ...run, queries: counts.length, steps: sum(counts), model: readFileSync(join(out, "model.pddl"), "utf8") };
}

export function learnSystem(script: string, seed: number, out: string, variant = false): Counted {
  const inputs = ["vocabulary", "problem"].map((name) => {
    writeFileSync(`${out}.${name}.pddl`, system(script, name));
    return `${out}.${name}.pddl`;
  });
  return withSystem(
    script,
    variant,
    ["learn", ...inputs, "--class", "adl", "--start", "reachable", "--seed", `${seed}`],
    out,
  );
}
