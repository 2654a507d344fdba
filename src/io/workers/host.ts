/**
 * The process of one worker. Jobs run on a piscina thread, which leaves this thread free to watch the memory and
 * the parent however busy a job is. Its arguments are the URL of the job's module and the limit in megabytes.
 */
import { Piscina } from "piscina";
import { loaderArguments } from "../typescript.js";
import type { HostMessage, Outcome } from "./protocol.js";

const WATCH_MILLISECONDS = 20;
/** What Node needs beside the heap. A heap that knows its bound collects garbage before the limit is reached. */
const OVERHEAD_MEGABYTES = 80;

const [filename, megabytes] = [process.argv[2], Number(process.argv[3])];
/** Most of what a job allocates dies young, so a large nursery saves many collections. */
const young = Math.min(192, Math.floor(megabytes / 10));
/** Linux starts a process with its parent's peak. */
const inheritedPeak = process.resourceUsage().maxRSS;

// The parent decides when work stops, and its end is ours, even by `kill -9`.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => {});
const die = (): void => void process.kill(process.pid, "SIGKILL");
process.on("disconnect", die);
const send = (message: HostMessage<unknown>): void => void process.send?.(message, (error) => error && die());

const pool = new Piscina({
  filename,
  execArgv: loaderArguments(),
  minThreads: 1,
  maxThreads: 1,
  resourceLimits: { maxYoungGenerationSizeMb: young, maxOldGenerationSizeMb: megabytes - young - OVERHEAD_MEGABYTES },
  recordTiming: false,
});

function overLimit(): boolean {
  const peak = process.resourceUsage().maxRSS;
  return (peak > inheritedPeak ? peak * 1024 : process.memoryUsage.rss()) > megabytes * 2 ** 20;
}

function failure(error: unknown): Outcome<unknown> {
  const { code, message = String(error) } = Object(error) as Partial<NodeJS.ErrnoException>;
  const exhausted = code === "ERR_WORKER_OUT_OF_MEMORY" || message === "Array buffer allocation failed";
  return exhausted ? { kind: "out-of-memory" } : { kind: "crashed", reason: message };
}

process.on("message", async (job) => {
  const watch = setInterval(() => overLimit() && send({ kind: "out-of-memory" }), WATCH_MILLISECONDS);
  const outcome = await pool.run(job).then((result): Outcome<unknown> => ({ kind: "done", result }), failure);
  clearInterval(watch);
  send(overLimit() ? { kind: "out-of-memory" } : outcome);
});

// Loading the module is no part of any job's time.
await pool.run(null, { name: "ready" });
send({ kind: "ready" });
