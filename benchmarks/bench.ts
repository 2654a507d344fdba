/**
 * `assay bench` on the competition domains, with two workers and with one. It needs two idle cores, and exits 1 if
 * the results differ or the speed-up misses its target.
 *
 *   npm run build
 *   npx tsx benchmarks/bench.ts [SEEDS]
 */
import { isDeepStrictEqual } from "node:util";
import type { BenchResults } from "../src/formats/sweep.js";
import { headline } from "../src/report/bench/summary.js";
import { assay, inScratch } from "./support/command.js";
import { data } from "./support/data.js";
import { table } from "./support/table.js";

const TARGET = 1.6;
const seeds = process.argv[2] ?? "3";

const [one, two] = [1, 2].map((workers) =>
  inScratch((out) => {
    const run = assay("bench", data("ipc"), "--seeds", seeds, "--workers", `${workers}`, "--out", out, "--json");
    const results: BenchResults = JSON.parse(run.stdout);
    return { workers, seconds: run.seconds, results, rows: results.rows.map((row) => ({ ...row, seconds: 0 })) };
  }),
);
const same = isDeepStrictEqual(one.rows, two.rows);
const row = table("Workers", "Jobs", "Seconds", "Speed-up", "Same results");
for (const { workers, rows, seconds } of [one, two])
  row(workers, rows.length, seconds.toFixed(1), (one.seconds / seconds).toFixed(2), same);
console.log(`\n${headline(one.results)}`);
if (!same || one.seconds / two.seconds < TARGET) process.exitCode = 1;
