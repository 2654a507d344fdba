/** What a sweep stores, in `jobs.jsonl` and `results.json`. Add to it, and change nothing without a new `format`. */
import { z } from "zod";

export const BENCH_FORMAT = 1;

const count = z.int().nonnegative();

/** With the tasks, these decide the results. Limits and the number of workers are not among them. */
const settings = z.object({
  firstSeed: z.int(),
  seeds: z.int().positive(),
  start: z.enum(["any", "reachable"]),
  newObjects: z.boolean(),
  minimize: z.enum(["queries", "steps"]),
  positivePreconditions: z.boolean(),
  audit: count.optional(),
  budget: count.optional(),
  baseline: z.boolean(),
});

const sweep = z.object({
  /** The version of Assay. */
  version: z.string(),
  settings,
  /** `files` are the names of the domain and its problems, and `digest` is a SHA-256 of their contents. */
  tasks: z.array(z.object({ name: z.string(), files: z.array(z.string()), digest: z.string() })),
});

export const headerSchema = z.object({
  format: z.literal(BENCH_FORMAT),
  command: z.literal("bench"),
  shard: z.object({ index: z.int().positive(), count: z.int().positive() }),
  sweep,
});

export const rowSchema = z.object({
  task: z.string(),
  method: z.enum(["assay", "baseline"]),
  /** The baseline makes no random choice, so it runs once, with no seed. */
  seed: z.int().optional(),
  outcome: z.enum([
    "exact",
    "partial",
    "wrong",
    "inexact",
    "outside-class",
    "timeout",
    "out-of-memory",
    "bad-input",
    "crashed",
  ]),
  /** What Assay said of its model. */
  verdict: z.enum(["exact", "partial", "contradicted"]).optional(),
  /** Literals by which the model's behaviour differs from the true domain's. */
  differences: count.optional(),
  floor: count.optional(),
  /** These two leave out the audit. */
  queries: count.optional(),
  steps: count.optional(),
  auditQueries: count.optional(),
  /** Measured by the clock: the one field that varies from run to run. */
  seconds: z.number().nonnegative().optional(),
  /** The seconds or megabytes that the job went past. */
  limit: z.number().positive().optional(),
  detail: z.string().optional(),
});

export type Settings = z.infer<typeof settings>;
export type Sweep = z.infer<typeof sweep>;
export type Header = z.infer<typeof headerSchema>;
export type Shard = Header["shard"];
export type Row = z.infer<typeof rowSchema>;
export type Outcome = Row["outcome"];

/** One task over its seeds. Figures are medians of the runs that came to an end. */
export interface TaskSummary {
  readonly task: string;
  /** How many of Assay's runs had each outcome. */
  readonly outcomes: Partial<Record<Outcome, number>>;
  readonly runs: number;
  readonly floor?: number;
  readonly queries?: number;
  readonly fewestQueries?: number;
  readonly mostQueries?: number;
  readonly steps?: number;
  readonly seconds?: number;
  readonly baseline?: Row;
}

export interface BenchResults extends Header {
  /** How many of this shard's jobs have no row yet. */
  readonly pending: number;
  readonly summary: readonly TaskSummary[];
  /** In the sweep's order, whichever ended first. */
  readonly rows: readonly Row[];
}
