/**
 * `assay drift` on real programs that can only be reset, as they are and with `--variant`, over SEEDS (10) seeds.
 *
 *   npx tsx benchmarks/drift-systems.ts [SCRIPT...]
 *
 * A script has the commands of those in benchmarks/systems, which are the default.
 */
import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { inScratch } from "./support/command.js";
import { learnSystem, OWN_SYSTEMS, SEEDS, system, withSystem } from "./support/systems.js";
import { sum, table } from "./support/table.js";

/** A replay makes no random choice, and is as slow as learning. */
const REPLAYS = 1;

const row = table("Program", "Steps of `learn`", "Scope", "Agent", "Right exit", "Steps", "Most, of `learn`", "Mended");
for (const script of process.argv.length > 2 ? process.argv.slice(2) : OWN_SYSTEMS) {
  inScratch((folder) => {
    const olds = Array.from({ length: SEEDS }, (_, seed) => {
      const out = join(folder, `old-${seed}`);
      return { out, steps: learnSystem(script, seed, out).steps };
    });
    const mean = (runs: readonly { steps: number }[]): number =>
      Math.round(sum(runs.map(({ steps }) => steps)) / runs.length);
    for (const scope of ["all", "replay"]) {
      for (const variant of [false, true]) {
        const runs = olds.slice(0, scope === "replay" ? REPLAYS : SEEDS).map((old, seed) => {
          const out = `${old.out}-${scope}-${variant}`;
          const run = withSystem(script, variant, ["drift", old.out, "--scope", scope, "--seed", `${seed}`], out);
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
              JSON.parse(system(script, "score", join(folder, "model.pddl"), "--variant", "--steps", "600"))
                .accuracy === 1,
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
          variant ? `${runs.filter(isMended).length} of ${runs.length}` : "",
        );
      }
    }
  });
}
