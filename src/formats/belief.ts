/** `belief.jsonl`: a snapshot of the belief on the first line, and then each event since. Each line has a checksum. */
import { z } from "zod";
import { count, type LogFormat, tuple, tuples, unchanged, type Written } from "./fields.js";
import { change, period, settings } from "./track.js";

/** A plan believed valid or invalid. Without `state` it starts in the problem's initial state. */
const plan = z.object({
  type: z.literal("plan"),
  plan: tuples,
  state: tuples.optional(),
  valid: z.boolean(),
  /** Where a valid plan ended, if that was seen. */
  next: tuples.optional(),
});

const transition = z.object({ type: z.literal("transition"), state: tuples.optional(), action: tuple, next: tuples });

/** An `edit` makes it so. An `answer` says that it is so, and may be wrong. */
const feature = z.object({ type: z.enum(["edit", "answer"]), feature: count, holds: z.boolean() });

const observation = z.discriminatedUnion("type", [plan, transition, feature]);

/** What came of one question. A belief is a function of its settings and of the events so far. */
const reply = z.discriminatedUnion("type", [
  /** `holds` is null for "don't know". */
  z.object({ type: z.literal("told"), feature: count, holds: z.boolean().nullable() }),
  z.object({ type: z.literal("executed"), state: tuples, plan: tuples, executed: count, next: tuples }),
  z.object({ type: z.literal("refused") }),
]);

const counts = z.object({
  events: count,
  observations: count,
  /** Put to a person. */
  questions: count,
  /** These three are of an agent. */
  queries: count,
  steps: count,
  refusals: count,
  /** The questions and queries since the last observation. */
  asked: count,
  changes: count,
});

const snapshot = z.object({
  /** A digest of the model and the problem, which give the features their numbers. */
  subject: z.string(),
  settings,
  /** Digests of the first observation and of all so far, by which a stream is known again. */
  stream: z.object({ first: z.string(), all: z.string() }),
  counts,
  /** `span` is the number of observations in a full period. */
  history: z.object({ span: count, periods: z.array(period), changes: z.array(change) }),
  /** Little-endian, deflated, in base 64. */
  arrays: z.record(z.string(), z.string()),
});

const header = z.object({ format: z.literal(1), sum: z.string(), snapshot: unchanged(snapshot) });
const entry = z.object({ sum: z.string(), event: unchanged(z.union([observation, reply])) });

export const DAMAGED_BELIEF = "is damaged. To track the stream afresh, choose another --out";

export const BELIEF = {
  name: "belief",
  version: 1,
  start: '{"format":1,"sum":',
  header,
  entry,
  badHeader: () => DAMAGED_BELIEF,
  badEntry: () => DAMAGED_BELIEF,
} satisfies LogFormat;

export interface PlanObservation extends Written<typeof plan> {}
export interface Transition extends Written<typeof transition> {}
export interface FeatureObservation extends Written<typeof feature> {}
export type Observation = Written<typeof observation>;
export type Reply = Written<typeof reply>;
export type TrackEvent = Observation | Reply;
export interface Snapshot extends Written<typeof snapshot> {}
export type StreamMark = Snapshot["stream"];
