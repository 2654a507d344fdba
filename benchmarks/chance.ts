/**
 * Whether `--class adl --start reachable` names chance, over SEEDS (10) seeds.
 *
 *   npx tsx benchmarks/chance.ts SCRIPT...
 *
 * A script has the commands of those in benchmarks/systems, and its `--variant` works by chance.
 */
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { AssessmentRecord } from "../src/formats/assessment.js";
import { inScratch } from "./support/command.js";
import { learnSystem, SEEDS } from "./support/systems.js";
import { table } from "./support/table.js";

const row = table("Program", "Exit 1, with chance named", "Actions of chance", "Actions tested", "Most steps");
for (const script of process.argv.slice(2)) {
  const runs = Array.from({ length: SEEDS }, (_, seed) =>
    inScratch((folder) => {
      const { code, steps } = learnSystem(script, seed, join(folder, "out"), true);
      const record: AssessmentRecord = JSON.parse(readFileSync(join(folder, "out", "assessment.json"), "utf8"));
      const chance = record.capabilities.filter(({ contradiction }) => contradiction?.cause === "chance").length;
      return { code, steps, chance, tested: record.capabilities.filter((one) => one.status === "tested").length };
    }),
  );
  const span = (counts: readonly number[]): string =>
    [...new Set([Math.min(...counts), Math.max(...counts)])].join(" to ");
  row(
    basename(script, ".py"),
    `${runs.filter(({ code, chance }) => code === 1 && chance > 0).length} of ${SEEDS}`,
    span(runs.map(({ chance }) => chance)),
    span(runs.map(({ tested }) => tested)),
    Math.max(...runs.map(({ steps }) => steps)),
  );
}
