/**
 * The brute-force checker at length, for docs/benchmarks/soundness.md. Name kinds of case, `planted` or `confirm` to run
 * only those. CASES is the number of cases in all, FIRST the first seed, and KEEP a folder for the files of one case.
 */
import { writeFileSync } from "node:fs";
import { register } from "node:module";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { domainOf } from "../src/core/model.js";
import type { Product } from "../test/support/checker/case.js";
import { checkCase, inFolder, KINDS, type Kind } from "../test/support/checker/cases.js";
import { Findings } from "../test/support/checker/check.js";
import { FEATURES } from "../test/support/checker/features.js";
import { vocabularyText } from "../test/support/checker/generate.js";
import { PLANTED } from "../test/support/checker/planted.js";
import { flakyAgent } from "../test/support/flaky-agent.js";
import { randomModel } from "../test/support/random-domain.js";
import { chosen, sum, table } from "./support/table.js";

const { CASES = "20000", FIRST = "0", KEEP, ASSAY_DIST = "dist" } = process.env;
const [MOST_SHOWN, PLANTINGS, UNRELIABLE] = [10, 50, 500];

register("./support/no-reports.mjs", import.meta.url);
const assay: Product = await import(pathToFileURL(resolve(ASSAY_DIST, "index.js")).href);

const seconds = (): number => sum(Object.values(process.cpuUsage())) / 1e6;
const seeds = (length: number): number[] => Array.from({ length }, (_, at) => Number(FIRST) + at);

function report(fault: string): void {
  console.error(fault);
  process.exitCode = 1;
}

async function cases(kinds: readonly Kind[]): Promise<void> {
  const shares = sum(kinds.map((kind) => KINDS[kind].share));
  const counted = ["Models listed", "Proved claims", "Safe actions", "Exact actions", "Proved changes", "Not listed"];
  const row = table("Kind", "Cases", ...counted, "Cases with a fault", "CPU s");
  const features: string[] = [];
  for (const kind of kinds) {
    const [count, start] = [Math.round((Number(CASES) * KINDS[kind].share) / shares), seconds()];
    const { counts } = new Findings();
    let faulty = 0;
    for (const seed of seeds(count)) {
      const found = await checkCase(assay, kind, seed, { keep: KEEP });
      for (const key of Object.keys(counts) as (keyof typeof counts)[]) counts[key] += found.counts[key];
      features.push(...found.features);
      if (found.faults.length > 0 && faulty++ < MOST_SHOWN) report(`${kind}, seed ${seed}: ${found.faults[0]}`);
    }
    row(kind, count, ...Object.values(counts), faulty, Math.round(seconds() - start));
  }
  const featureRow = table("Feature", "Cases");
  for (const name of Object.keys(FEATURES)) featureRow(name, features.filter((one) => one === name).length);
}

async function planted(): Promise<void> {
  const row = table("False claim", "Planted", "Caught");
  for (const [name, [kind, plant]] of Object.entries(PLANTED)) {
    const caught: boolean[] = [];
    for (let seed = Number(FIRST); caught.length < PLANTINGS; seed++) {
      const found = await checkCase(assay, kind, seed, { plant });
      if (found.planted) caught.push(found.faults.length > 0);
    }
    row(name, caught.length, caught.filter(Boolean).length);
  }
}

/** These agents are too large to list, and are questioned with the default audit. */
async function confirm(): Promise<void> {
  const row = table("Unreliable agents", "Contradicted", "Mean queries", "CPU s");
  const start = seconds();
  let [contradicted, queries] = [0, 0];
  for (const seed of seeds(UNRELIABLE)) {
    const truth = randomModel(seed, { subtypes: seed % 3 === 0 });
    const { status, cost } = await inFolder((folder) => {
      const vocabulary = join(folder, "vocabulary.pddl");
      writeFileSync(vocabulary, vocabularyText(truth));
      const agent = flakyAgent(domainOf(truth), 0.2, seed);
      return assay.learn({ vocabulary, agent, newObjects: true, confirm: 1, seed });
    });
    queries += cost.queries;
    if (status === "contradicted" && contradicted++ < MOST_SHOWN) report(`confirm, seed ${seed}: contradicted`);
  }
  row(UNRELIABLE, contradicted, Math.round(queries / UNRELIABLE), Math.round(seconds() - start));
}

const parts = chosen([...Object.keys(KINDS), "planted", "confirm"]);
const kinds = parts.filter((part): part is Kind => part in KINDS);
if (kinds.length > 0) await cases(kinds);
if (parts.includes("planted")) await planted();
if (parts.includes("confirm")) await confirm();
