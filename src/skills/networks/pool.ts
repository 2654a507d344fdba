/** Trains networks side by side on piscina. Each has its own seed, so the result does not depend on the threads. */
import { EXTENSION, loaderArguments } from "../../io/typescript.js";
import type { Trainer } from "./job.js";

export interface PoolOptions {
  readonly workers: number;
  readonly signal?: AbortSignal;
  /** Of the updates of all the jobs that have been given. */
  readonly onShare: (share: number) => void;
}

export async function withTrainer<Result>(
  { workers, signal, onShare }: PoolOptions,
  work: (train: Trainer) => Promise<Result>,
): Promise<Result> {
  const { Piscina } = await import("piscina");
  const pool = new Piscina({
    filename: new URL(`./train${EXTENSION}`, import.meta.url).href,
    execArgv: loaderArguments(),
    minThreads: 0,
    maxThreads: workers,
    recordTiming: false,
  });
  let [done, total] = [0, 0];
  pool.on("message", (updates: unknown) => {
    if (typeof updates !== "number") return;
    done += updates;
    onShare(done / total);
  });
  try {
    return await work((job) => {
      total += job.updates;
      // A signal for each job, since Node warns of more than ten listeners on one.
      return pool.run(job, { signal: signal && AbortSignal.any([signal]) });
    });
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    await pool.destroy();
  }
}
