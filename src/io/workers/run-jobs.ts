/**
 * Runs jobs that may hang, crash or use up memory, side by side and under limits. Each worker's piscina thread has a
 * process to itself. Threads alone would not do: their limit leaves out typed arrays, and one large allocation past
 * it makes V8 abort the whole process, with every other job.
 */
import type { Limits, Outcome } from "./protocol.js";
import { Worker } from "./worker.js";

export interface Batch<Job, Result> {
  /** Its default export takes a job to its result, both as JSON. It also exports `ready`, which need do nothing. */
  readonly module: URL;
  /** They start in this order. */
  readonly jobs: readonly Job[];
  readonly workers: number;
  readonly limits: Limits;
  readonly signal?: AbortSignal;
  /** Called once for each job that ends. A job that the signal cuts short has no outcome. */
  readonly onOutcome: (job: Job, outcome: Outcome<Result>) => void;
}

/** However it settles, no process is left. */
export async function runJobs<Job extends object, Result>(batch: Batch<Job, Result>): Promise<void> {
  const { module, jobs, limits, signal } = batch;
  const waiting = jobs.toReversed();
  const live = new Set<Worker<Job, Result>>();
  let stopped = false;
  const stop = (): Promise<unknown> => {
    stopped = true;
    return Promise.all([...live].map((worker) => worker.stop()));
  };

  async function work(): Promise<void> {
    let worker: Worker<Job, Result> | undefined;
    for (let job = waiting.pop(); job && !stopped; ) {
      worker ??= new Worker(module, limits);
      live.add(worker);
      const outcome = await worker.run(job);
      // What earlier jobs left in a process must not decide this one's outcome, so it gets a new process first.
      const again = worker.jobs > 1 && (outcome.kind === "out-of-memory" || outcome.kind === "crashed");
      if (outcome.kind !== "done") {
        await worker.stop();
        live.delete(worker);
        worker = undefined;
      }
      if (stopped || again) continue;
      batch.onOutcome(job, outcome);
      job = waiting.pop();
    }
    await worker?.stop();
  }

  signal?.throwIfAborted();
  signal?.addEventListener("abort", stop);
  try {
    await Promise.all(Array.from({ length: batch.workers }, work));
    signal?.throwIfAborted();
  } finally {
    signal?.removeEventListener("abort", stop);
    await stop();
  }
}
