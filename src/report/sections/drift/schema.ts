import { z } from "zod";
import { recordSchema } from "../../../folder/read-schema.js";

const { part, literal, evidence } = recordSchema.shape.capabilities.element.shape.claims.element.shape;
const count = z.int().nonnegative();

export const driftSchema = z.object({
  drift: z.enum(["changed", "unchanged", "unknown"]),
  scope: z.enum(["all", "suspects"]),
  changes: z.array(
    z.object({
      capability: z.string(),
      part,
      literal,
      change: z.enum(["added", "removed"]),
      status: z.enum(["proved", "likely"]),
      direction: z.enum(["widens", "narrows", "mixed"]),
      follows: z.enum(["vocabulary", "precondition"]).optional(),
      evidence,
    }),
  ),
  signatures: z.array(
    z.object({
      kind: z.enum(["capability", "predicate"]),
      name: z.string(),
      change: z.enum(["added", "removed", "parameters"]),
    }),
  ),
  suspects: z.array(
    z.object({
      capability: z.string(),
      cause: z.enum(["mismatch", "trace", "shorter-plan", "guess", "unknown-before"]),
      part: part.optional(),
      literals: z.array(literal),
      evidence,
    }),
  ),
  unknownBefore: z.array(z.string()),
  optimal: z
    .object({
      shortcuts: z.array(z.object({ trace: z.string(), from: count, to: count, plan: z.array(z.array(z.string())) })),
      complete: z.boolean(),
    })
    .optional(),
});

export type Drift = z.infer<typeof driftSchema>;
export type StoredChange = Drift["changes"][number];
