/** What a sweep stores, in `jobs.jsonl` and `results.json`. Add to it, and change nothing without a new `format`. */
import { z } from "zod";
import { count, type LogFormat } from "./fields.js";

export const BENCH_FORMAT = 1;

const share = z.number().min(0).max(1);

/** With the tasks, these decide the results. Limits and the number of workers are not among them. */
const settings = z.object({
  firstSeed: z.int(),
  seeds: z.int().positive(),
  /** Left out for `strips`. */
  modelClass: z.literal("adl").optional(),
  start: z.enum(["any", "reachable"]),
  newObjects: z.boolean(),
  minimize: z.enum(["queries", "steps"]),
  positivePreconditions: z.boolean(),
  audit: count.optional(),
  budget: count.optional(),
  baseline: z.boolean(),
  /** Left out unless the tasks are the smallest of their folders. */
  smallest: z.literal(true).optional(),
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
    "equivalent",
    "undecided",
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
  verdict: z.enum(["exact", "tested", "partial", "contradicted"]).optional(),
  /** Literals by which the model's behaviour differs from the true domain's. Under the class `adl`, capabilities. */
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
  /** The share of the model's literals that the domain has, and of the domain's that the model has. */
  precision: share.optional(),
  recall: share.optional(),
});

/** One task over its seeds. Figures are medians of the runs that came to an end. */
const taskSummary = z.object({
  task: z.string(),
  /** How many of Assay's runs had each outcome. */
  outcomes: z.partialRecord(rowSchema.shape.outcome, count),
  runs: count,
  floor: z.number().optional(),
  queries: z.number().optional(),
  fewestQueries: count.optional(),
  mostQueries: count.optional(),
  steps: z.number().optional(),
  seconds: z.number().optional(),
  precision: share.optional(),
  recall: share.optional(),
  baseline: rowSchema.optional(),
});

/** `results.json`. */
export const resultsSchema = headerSchema.extend({
  /** How many of this shard's jobs have no row yet. */
  pending: count,
  summary: z.array(taskSummary.readonly()).readonly(),
  /** In the sweep's order, whichever ended first. */
  rows: z.array(rowSchema).readonly(),
});

/** `jobs.jsonl`: a header that names the sweep, then a row for each job as it ends. A job's last row counts. */
export const LEDGER = {
  name: "record of the sweep",
  version: BENCH_FORMAT,
  start: `{"format":${BENCH_FORMAT},"command":"bench",`,
  header: headerSchema,
  entry: rowSchema,
  badHeader: (cause) => `this is not the header of a sweep: ${cause}`,
  badEntry: (cause) => `${cause}. Delete the line, and --resume runs its job again`,
} satisfies LogFormat;

export type SweepSettings = z.infer<typeof settings>;
export type Sweep = z.infer<typeof sweep>;
export type Header = z.infer<typeof headerSchema>;
export type Shard = Header["shard"];
export type Row = z.infer<typeof rowSchema>;
export type Outcome = Row["outcome"];
export interface TaskSummary extends Readonly<z.infer<typeof taskSummary>> {}
export interface BenchResults extends z.infer<typeof resultsSchema> {}
