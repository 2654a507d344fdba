/**
 * `queries.jsonl`: a header, and then one exchange a line in the order in which the answers arrived.
 * Each names its JSON-RPC method, so that other methods need no new format. Readers ignore unknown fields.
 */
import { z } from "zod";
import { isTyping, jsonText } from "../core/json.js";
import { count, type LogFormat, tuples } from "./fields.js";

/**
 * Why a query was asked: to `learn`; to `audit` the finished model; to `confirm` a failure of an
 * unreliable agent; to `isolate` the capability behind a contradiction; to `travel` toward a distant
 * experiment; or to `replay` earlier queries, which brings a replica back to the state that a query continues from.
 * To `verify` is to try a counterexample to a property.
 */
const PURPOSES = ["learn", "audit", "confirm", "isolate", "travel", "replay", "test", "verify"] as const;
export type Purpose = (typeof PURPOSES)[number];

/** `vocabulary` is the fingerprint of the vocabulary. */
const header = z.object({ journal: z.literal("assay"), format: z.literal(1), vocabulary: z.string() });

const objects = z.custom<Record<string, string>>(isTyping, "expected a type for each object");
const trace = z.array(tuples).min(1, "expected a list of states");

/** An exchange has a `result`, or else the agent's words for its `refusal`. */
const exchange = z.object({ id: z.int().positive(), purpose: z.enum(PURPOSES), refusal: z.string().optional() });

const hint = z.boolean().optional();
export const toolHints = z.array(
  z.object({ name: z.string(), readOnlyHint: hint, destructiveHint: hint, idempotentHint: hint }),
);

const methods = [
  exchange.extend({
    method: z.literal("execute"),
    params: z.object({ objects, state: tuples, plan: tuples, continue: z.boolean().optional() }),
    result: z
      .object({
        executed: count,
        state: tuples,
        trace: z.array(tuples).optional(),
        message: z.string().optional(),
        ended: z.boolean().optional(),
        truncated: z.boolean().optional(),
        tools: toolHints.optional(),
      })
      .optional(),
    /** With a system's refusal: the only state in which it can start. */
    reset: tuples.optional(),
  }),
  exchange.extend({
    method: z.literal("demonstrate"),
    params: z.object({ seed: z.number() }),
    result: z.object({ objects, trace }).optional(),
  }),
  exchange.extend({
    method: z.literal("reach"),
    params: z.object({ objects, from: tuples, to: tuples }),
    result: z.object({ reached: z.boolean(), trace }).optional(),
  }),
] as const;

const entry = z
  .discriminatedUnion("method", methods)
  .refine(({ result, refusal }) => result ?? refusal !== undefined, 'the line has neither "result" nor "refusal"');

export type Entry = z.infer<typeof entry>;

export const damaged = (cause: string): string => `the journal is damaged: ${cause}`;

/** A later release may add words without a new format. */
const KNOWN = { method: methods.map(({ shape }) => shape.method.value), purpose: PURPOSES };

export const JOURNAL = {
  name: "journal",
  version: 1,
  start: '{"journal":"assay",',
  header,
  entry,
  badHeader: (cause) => `this is not the header of a journal of queries: ${cause}`,
  badEntry(cause, line) {
    for (const [field, words] of Object.entries(KNOWN)) {
      if (typeof line?.[field] === "string" && !words.some((word) => word === line[field]))
        return `this version does not know the ${field} ${jsonText(line[field])}`;
    }
    return damaged(cause);
  },
} satisfies LogFormat;
