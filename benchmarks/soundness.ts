/**
 * The brute-force checker at length, for docs/benchmarks/soundness.md. Names choose kinds of case.
 * CASES is their number in all, FIRST the first seed, and KEEP a folder for the files of one case.
 */
import { register } from "node:module";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Product } from "../test/support/checker/case.js";
import { checkCase, KINDS, type Kind } from "../test/support/checker/cases.js";
import { Findings } from "../test/support/checker/check.js";
import { chosen, sum, table } from "./support/table.js";

const { CASES = "20000", FIRST = "0", KEEP, ASSAY_DIST = "dist" } = process.env;
const MOST_SHOWN = 5;

register("./support/no-reports.mjs", import.meta.url);
const assay: Product = await import(pathToFileURL(resolve(ASSAY_DIST, "index.js")).href);

const kinds = chosen(Object.keys(KINDS)) as Kind[];
const shares = sum(kinds.map((kind) => KINDS[kind].share));
const counted = ["Models listed", "Proved claims", "Safe actions", "Exact actions", "Proved changes", "Not listed"];
const row = table("Kind", "Cases", ...counted, "Cases with a fault", "CPU s");
const seconds = (): number => sum(Object.values(process.cpuUsage())) / 1e6;
const shown: string[] = [];
for (const kind of kinds) {
  const [cases, start] = [Math.round((Number(CASES) * KINDS[kind].share) / shares), seconds()];
  const { counts } = new Findings();
  let faulty = 0;
  for (let seed = Number(FIRST); seed < Number(FIRST) + cases; seed++) {
    const found = await checkCase(assay, kind, seed, KEEP);
    for (const key of Object.keys(counts) as (keyof typeof counts)[]) counts[key] += found.counts[key];
    if (found.faults.length > 0 && faulty++ < MOST_SHOWN) shown.push(`${kind}, seed ${seed}: ${found.faults[0]}`);
  }
  row(kind, cases, ...Object.values(counts), faulty, Math.round(seconds() - start));
}
console.log(["", ...shown].join("\n"));
process.exitCode = Number(shown.length > 0);
