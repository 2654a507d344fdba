/**
 * A sweep is a list of jobs that follows from the tasks and the settings alone. Each job is seeded by itself and
 * ends as one row of the ledger, and all output is made from those rows in the list's order. So neither workers,
 * shards nor interruptions can change a result.
 */
import { existsSync, statSync } from "node:fs";
import { BENCH_FORMAT, type BenchResults, type Header, type Row, rowSchema } from "../formats/sweep.js";
import { EXTENSION } from "../io/typescript.js";
import type { Limits, Outcome } from "../io/workers/protocol.js";
import { runJobs } from "../io/workers/run-jobs.js";
import { findTasks, type Task } from "./bench/find.js";
import type { Finding, Job } from "./bench/job.js";
import { openLedger } from "./bench/ledger.js";
import { type BenchOptions, checkedBench } from "./bench/options.js";
import { publish } from "./bench/output.js";
import { jobsOf, keyOf, sweepOf } from "./bench/sweep.js";

export { terminalText } from "../report/bench/tables.js";
export { type MergeOptions, mergeShards } from "./bench/merge.js";
export type { BenchOptions, BenchResults };

/** Learns every domain found, over several seeds. A job that fails becomes a row that says so. */
export async function bench(options: BenchOptions = {}): Promise<BenchResults> {
  const { settings, limits, shard, workers, problems } = checkedBench(options);
  const { out, signal, onProgress } = options;
  const found = findTasks(options.folders ?? [], options.onWarning, settings.smallest);
  const tasks = found.map((task) => ({ ...task, problems: task.problems.slice(0, problems) }));
  const sweep = await sweepOf(tasks, settings, signal);
  const header: Header = { format: BENCH_FORMAT, command: "bench", shard, sweep };
  const ledger = await openLedger(header, out, options.resume ?? false);
  try {
    const all = jobsIn(header, tasks);
    const jobs = all.filter((job) => isDue(ledger.rows.get(keyOf(job)), limits));
    let done = all.length - jobs.length;
    onProgress?.({ done, total: all.length });
    const onOutcome = (job: Job, outcome: Outcome<Finding>): void => {
      // The schema fixes the order of the fields, and drops those of the job that a row has no use for.
      const row = rowSchema.parse({ ...job, ...findingOf(outcome, limits) });
      ledger.add(row);
      onProgress?.({ done: ++done, total: all.length, row });
    };
    const module = new URL(`./bench/job${EXTENSION}`, import.meta.url);
    await runJobs({ module, jobs, workers, limits, signal, onOutcome }).catch((error: unknown) => {
      if (!signal?.aborted || error !== signal.reason) throw error;
    });
    const results = await publish(header, ledger.rows, out);
    signal?.throwIfAborted();
    return results;
  } finally {
    ledger.close();
  }
}

/** The largest domains first, so that no worker is left with a long job while the others have ended. */
function jobsIn(header: Header, tasks: readonly Task[]): Job[] {
  const sized = new Map(
    tasks.map((task) => [task.name, { ...task, bytes: existsSync(task.domain) ? statSync(task.domain).size : 0 }]),
  );
  return jobsOf(header)
    .map((job) => ({ job, task: sized.get(job.task) as Task & { bytes: number } }))
    .sort((a, b) => b.task.bytes - a.task.bytes)
    .map(({ job, task: { domain, problems } }) => ({ ...job, domain, problems, settings: header.sweep.settings }));
}

/** A job is run again if it crashed, which may have been the machine's doing, or if its limit has been raised. */
function isDue(row: Row | undefined, { seconds, megabytes }: Limits): boolean {
  if (!row || row.outcome === "crashed") return true;
  return row.limit !== undefined && row.limit < (row.outcome === "timeout" ? seconds : megabytes);
}

function findingOf(outcome: Outcome<Finding>, { seconds, megabytes }: Limits): Finding {
  switch (outcome.kind) {
    case "done":
      return outcome.result;
    case "timeout":
      return { outcome: "timeout", limit: seconds, detail: `stopped at the --time-limit of ${seconds} s` };
    case "out-of-memory":
      return { outcome: "out-of-memory", limit: megabytes, detail: `stopped at the --memory-limit of ${megabytes} MB` };
    case "crashed":
      return { outcome: "crashed", detail: `crashed: ${outcome.reason}` };
  }
}
