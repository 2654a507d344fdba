import { availableParallelism } from "node:os";
import { z } from "zod";
import { workerCount } from "../../agents/options.js";
import { InputError } from "../../core/errors.js";
import { amended, flag, type Given, group, positive, toggle, whole } from "../../core/options.js";
import type { Row, Shard, SweepSettings } from "../../formats/sweep.js";
import type { Limits } from "../../io/workers/protocol.js";
import { agentTraits, checkedRun, costOptions, outputOptions, runOptions } from "../learn/options.js";

export interface BenchProgress {
  /** Of this shard's jobs, those of an earlier run included. */
  readonly done: number;
  readonly total: number;
  /** The job that has just ended, if one has. */
  readonly row?: Row;
}

/** Node itself takes most of this. */
const LEAST_MEGABYTES = 128;
const MOST = 10_000;

function readShard(written: string): Shard {
  const [, index, count] = /^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(written) ?? [];
  if (!index) throw new InputError("It must be K/N, such as 2/8 for the second of eight shards.");
  return { index: Number(index), count: Number(count) };
}

const shard = z.custom<Shard>().superRefine(({ index, count }, context) => {
  for (const [letter, value, most] of [
    ["N", count, MOST],
    ["K", index, count],
  ] as const) {
    for (const { message } of whole(1, most).safeParse(value).error?.issues ?? [])
      context.addIssue(`K/N: ${letter} ${message}`);
  }
});

/** Those that merging shards has no use for. */
export const sweepOptions = {
  ...group("The sweep:", {
    seeds: flag("--seeds <n>", "runs of each domain", whole(1, MOST).default(3)),
    seed: amended(runOptions.shape.seed, { help: "the first seed" }),
    problems: flag("--problems <n>", "give the learner each domain's first n problems", whole(1, MOST).default(1)),
    smallest: flag(
      "--smallest",
      "one task a folder: its smallest problem, with its own domain file",
      toggle.default(false),
    ),
    baseline: flag(
      "--no-baseline",
      "leave out the baseline of one single-step query per candidate",
      toggle.default(true),
    ),
  }),
  ...group("As for learn:", {
    ...agentTraits,
    start: amended(agentTraits.start, { help: "where a query may start" }),
    newObjects: flag(
      "--new-objects",
      "the agent accepts objects that no problem names (default)",
      toggle.default(true),
      { negation: "it knows only the problems' objects" },
    ),
    ...costOptions,
    budget: amended(costOptions.budget, { help: "at most n queries a run, the audit included" }),
  }),
  ...group("Running it:", {
    workers: flag(
      "--workers <n>",
      "jobs at a time (default: one for each core)",
      workerCount.default(availableParallelism),
    ),
    timeLimit: flag("--time-limit <seconds>", "for one job", positive.default(300)),
    memoryLimit: flag(
      "--memory-limit <megabytes>",
      "for one job's process",
      whole(LEAST_MEGABYTES, 2 ** 24).default(2048),
    ),
    shard: flag("--shard <k/n>", "run only the kth of n parts, counting from 1", shard.optional(), { read: readShard }),
  }),
};

export const folderOptions = z.object({
  out: outputOptions.out,
  resume: amended(outputOptions.resume, { help: "keep the folder's rows, and run the rest" }),
});

export const benchOptions = z.object({ ...sweepOptions, ...folderOptions.shape });

/** `assay bench --help` describes the other options. Without `out`, nothing is written. */
export interface BenchOptions extends Given<typeof benchOptions> {
  /** Folders to search for domains, or names of bundled domains. Default: all the bundled domains. */
  readonly folders?: readonly string[];
  /** Stops the sweep. The rows so far are written to `out`, and the promise rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: BenchProgress) => void;
  /** Told of files that were passed over. */
  readonly onWarning?: (message: string) => void;
}

interface Checked {
  readonly settings: SweepSettings;
  readonly limits: Limits;
  readonly shard: Shard;
  readonly workers: number;
  readonly problems: number;
}

export function checkedBench(given: BenchOptions): Checked {
  const options = checkedRun(benchOptions, given);
  const {
    seed: firstSeed,
    seeds,
    start,
    newObjects,
    minimize,
    positivePreconditions,
    audit,
    budget,
    baseline,
  } = options;
  if (!Number.isSafeInteger(firstSeed + seeds)) throw new InputError(`--seed ${firstSeed} is too large`);
  return {
    settings: {
      ...{ firstSeed, seeds, start, newObjects, minimize, positivePreconditions, audit, budget, baseline },
      ...(options.smallest && { smallest: true }),
      // The baseline learns only STRIPS.
      ...(options.modelClass === "adl" && { modelClass: "adl", baseline: false }),
    },
    limits: { seconds: options.timeLimit, megabytes: options.memoryLimit },
    shard: options.shard ?? { index: 1, count: 1 },
    workers: options.workers,
    problems: options.problems,
  };
}
