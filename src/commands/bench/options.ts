import { availableParallelism } from "node:os";
import { InputError } from "../../core/errors.js";
import type { Row, Settings, Shard } from "../../formats/sweep.js";
import type { Limits } from "../../io/workers/protocol.js";
import { checkOptions, type LearnOptions } from "../learn/options.js";

export interface BenchProgress {
  /** Of this shard's jobs, those of an earlier run included. */
  readonly done: number;
  readonly total: number;
  /** The job that has just ended, if one has. */
  readonly row?: Row;
}

export interface BenchOptions
  extends Pick<LearnOptions, "start" | "newObjects" | "minimize" | "positivePreconditions" | "audit" | "budget"> {
  /** Folders to search for domains, or names of bundled domains. Default: all the bundled domains. */
  readonly folders?: readonly string[];
  /** How many of each domain's problems the learner gets, the first by name. Default 1. */
  readonly problems?: number;
  /** Runs of each task. Default 3. */
  readonly seeds?: number;
  /** The first seed. Default 0. */
  readonly seed?: number;
  /** Also run the single-step baseline, once for each task. Default on. */
  readonly baseline?: boolean;
  /** Jobs at a time. Default: one for each core. */
  readonly workers?: number;
  /** Seconds for one job. Default 300. */
  readonly timeLimit?: number;
  /** Megabytes for one job's process. Default 2048. */
  readonly memoryLimit?: number;
  /** Run only this part of the sweep. `index` counts from 1. */
  readonly shard?: Shard;
  /** The output folder. Without one, nothing is written. */
  readonly out?: string;
  /** Keep the rows in `out`, and run the rest. */
  readonly resume?: boolean;
  /** Stops the sweep. The rows so far are written to `out`, and the promise rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: BenchProgress) => void;
  /** Told of files that were passed over. */
  readonly onWarning?: (message: string) => void;
}

interface Checked {
  readonly settings: Settings;
  readonly limits: Limits;
  readonly shard: Shard;
  readonly workers: number;
  readonly problems: number;
}

/** Node itself takes most of this. */
const LEAST_MEGABYTES = 128;
const MOST = 10_000;

function checkRange(flag: string, value: number, least: number, most: number): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  const [from, to] = [least, most].map((bound) => bound.toLocaleString("en"));
  throw new InputError(`${flag} must be a whole number from ${from} to ${to}, not ${value}`);
}

/** The options with their defaults filled in. */
export function checkBenchOptions(options: BenchOptions): Checked {
  checkOptions({ ...options, problems: [], onProgress: undefined });
  const { seeds = 3, problems = 1, timeLimit = 300, memoryLimit = 2048, shard = { index: 1, count: 1 } } = options;
  checkRange("--seeds", seeds, 1, MOST);
  checkRange("--problems", problems, 1, MOST);
  checkRange("--memory-limit, in megabytes,", memoryLimit, LEAST_MEGABYTES, 2 ** 24);
  checkRange("in --shard K/N, N", shard.count, 1, MOST);
  checkRange("in --shard K/N, K", shard.index, 1, shard.count);
  if (!(timeLimit > 0)) throw new InputError(`--time-limit must be above 0 seconds, not ${timeLimit}`);
  const { seed: firstSeed = 0, start = "any", newObjects = true, minimize = "queries", audit, budget } = options;
  const { positivePreconditions = false, baseline = true } = options;
  if (!Number.isSafeInteger(firstSeed + seeds)) throw new InputError(`--seed ${firstSeed} is too large`);
  return {
    settings: { firstSeed, seeds, start, newObjects, minimize, positivePreconditions, audit, budget, baseline },
    limits: { seconds: timeLimit, megabytes: memoryLimit },
    shard,
    workers: options.workers ?? availableParallelism(),
    problems,
  };
}
