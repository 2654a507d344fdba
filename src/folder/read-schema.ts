/** The shape of `assessment.json`. Every object is loose, so that fields added by a command pass through. */
import { z } from "zod";

const count = z.int().nonnegative();
const share = z.number().min(0).max(1);

const evidence = z.array(
  z.union([z.looseObject({ query: count, step: count }), z.looseObject({ trace: z.string(), step: count })], {
    error: 'expected {"query", "step"} or {"trace", "step"}',
  }),
);

const claim = z.looseObject({
  part: z.enum(["precondition", "effect"]),
  literal: z.string().regex(/^\(not \([^()]+\)\)$|^\([^()]+\)$/, "expected a literal, such as (at ?from)"),
  holds: z.boolean(),
  status: z.enum(["proved", "likely", "carried", "open"]),
  reason: z.string().optional(),
  evidence,
});

const capability = z.looseObject({
  name: z.string(),
  status: z.enum(["exact", "partial", "contradicted", "not-assessed"]),
  parameters: z.array(z.looseObject({ name: z.string(), type: z.string() })),
  successes: count,
  failures: count,
  contradiction: z.looseObject({ cause: z.string(), explanation: z.string(), evidence }).optional(),
  failureRate: z
    .looseObject({ failures: count, attempts: count, rate: share, interval: z.tuple([z.number(), z.number()]) })
    .optional(),
  claims: z.array(claim),
});

/** A folder may come from someone else, and must not name files outside itself. */
const inside = z
  .string()
  .refine((path) => !/^[\\/]|^\w:|(^|[\\/])\.\.([\\/]|$)|\0/.test(path), "expected a path inside the folder");

export const recordSchema = z.looseObject({
  command: z.string(),
  domain: z.string(),
  status: z.enum(["exact", "partial", "contradicted"]),
  ending: z.string(),
  agent: z.string(),
  start: z.string().optional(),
  traceSteps: count.optional(),
  assumptions: z.array(z.string()),
  cost: z.looseObject({ queries: count, steps: count, auditQueries: count, auditSteps: count, refusals: count }),
  inputs: z.looseObject({
    vocabulary: inside,
    problems: z.array(inside),
    glossary: inside.optional(),
    traces: z.array(z.looseObject({ name: z.string(), file: inside })),
  }),
  capabilities: z.array(capability),
});

/** The words of `command`, `ending`, `agent`, `assumptions` and `cause` are open sets here. */
export type StoredRecord = z.infer<typeof recordSchema>;
export type StoredCapability = z.infer<typeof capability>;
export type StoredClaim = z.infer<typeof claim>;
