import { writeFiles } from "../../folder/write.js";
import type { BenchResults, Header, Row } from "../../formats/sweep.js";
import { pageText } from "../../report/bench/page.js";
import { summarize } from "../../report/bench/summary.js";
import { csvText } from "../../report/bench/tables.js";
import { jobsOf, keyOf } from "./sweep.js";

export const BENCH_FILES = {
  ledger: "jobs.jsonl",
  json: "results.json",
  csv: "results.csv",
  html: "report.html",
} as const;

/** Puts the rows in the sweep's order, and writes the tables and the page to `out`, if there is one. */
export async function publish(header: Header, known: ReadonlyMap<string, Row>, out?: string): Promise<BenchResults> {
  const jobs = jobsOf(header);
  const rows = jobs.flatMap((job) => known.get(keyOf(job)) ?? []);
  const results = { ...header, pending: jobs.length - rows.length, summary: summarize(header.sweep, rows), rows };
  if (out !== undefined) {
    await writeFiles(out, {
      [BENCH_FILES.json]: `${JSON.stringify(results, null, 2)}\n`,
      [BENCH_FILES.csv]: csvText(results),
      [BENCH_FILES.html]: pageText(results),
    });
  }
  return results;
}
