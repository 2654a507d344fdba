/**
 * `assay drift` on real programs that can only be reset, as they are and with `--variant`, over SEEDS (10) seeds.
 *
 *   npx tsx benchmarks/drift-systems.ts [SCRIPT...]
 *
 * A script has the commands of those in benchmarks/systems, which are the default.
 */
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { assay, inScratch, PYTHON } from "./support/command.js";
import { shellCommand } from "./support/referee.js";
import { sum, table } from "./support/table.js";

const SEEDS = Number(process.env.SEEDS ?? 10);
/** A replay makes no random choice, and is as slow as learning. */
const REPLAYS = 1;
const OWN = ["cookies", "files"].map((name) => fileURLToPath(new URL(`systems/${name}.py`, import.meta.url)));

/** Runs a command, and counts the steps in the program's own log. */
function counted(args: readonly string[], agent: string, out: string): { code: number; steps: number; model: string } {
  const log = `${out}.log`;
  const { code } = assay(...args, "--agent-cmd", `${agent} ${shellCommand("--log", log)}`, "--out", out);
  const steps = sum(readFileSync(log, "utf8").trim().split("\n").map(Number));
  return { code, steps, model: readFileSync(join(out, "model.pddl"), "utf8") };
}

const row = table("Program", "Steps of `learn`", "Scope", "Agent", "Right exit", "Steps", "Most, of `learn`", "Mended");
for (const script of process.argv.length > 2 ? process.argv.slice(2) : OWN) {
  const system = (...args: string[]): string => execFileSync(PYTHON, ["-B", script, ...args], { encoding: "utf8" });
  const agent = (variant: boolean): string =>
    shellCommand(PYTHON, "-B", script, "serve", ...(variant ? ["--variant"] : []));
  inScratch((folder) => {
    const inputs = ["vocabulary", "problem"].map((name) => {
      writeFileSync(join(folder, `${name}.pddl`), system(name));
      return join(folder, `${name}.pddl`);
    });
    const olds = Array.from({ length: SEEDS }, (_, seed) => {
      const out = join(folder, `old-${seed}`);
      const flags = ["--class", "adl", "--start", "reachable", "--seed", `${seed}`];
      return { out, steps: counted(["learn", ...inputs, ...flags], agent(false), out).steps };
    });
    const mean = (runs: readonly { steps: number }[]): number =>
      Math.round(sum(runs.map(({ steps }) => steps)) / runs.length);
    for (const scope of ["all", "replay"]) {
      for (const variant of [false, true]) {
        const runs = olds.slice(0, scope === "replay" ? REPLAYS : SEEDS).map((old, seed) => {
          const out = `${old.out}-${scope}-${variant}`;
          const run = counted(["drift", old.out, "--scope", scope, "--seed", `${seed}`], agent(variant), out);
          return { ...run, share: run.steps / old.steps };
        });
        // Scoring is slow, and many seeds give the same rules.
        const scores = new Map<string, boolean>();
        const isMended = ({ model }: { model: string }): boolean => {
          const rules = model.replace(/;.*/g, "");
          writeFileSync(join(folder, "model.pddl"), rules);
          if (!scores.has(rules))
            scores.set(
              rules,
              JSON.parse(system("score", join(folder, "model.pddl"), "--variant", "--steps", "1000")).accuracy === 1,
            );
          return scores.get(rules) as boolean;
        };
        row(
          basename(script, ".py"),
          mean(olds),
          `\`${scope}\``,
          variant ? "changed" : "the same",
          `${runs.filter(({ code }) => code === Number(variant)).length} of ${runs.length}`,
          mean(runs),
          `${Math.ceil(100 * Math.max(...runs.map(({ share }) => share)))}%`,
          variant && scope === "all" ? `${runs.filter(isMended).length} of ${SEEDS}` : "",
        );
      }
    }
  });
}
