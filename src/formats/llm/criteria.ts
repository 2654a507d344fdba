/** `criteria.json` and `selected.json`: what an output should be like, with assertions for each. People may edit them. */
import { z } from "zod";
import type { Written } from "../fields.js";

const TYPES = ["object", "array", "string", "number", "integer", "boolean", "null"] as const;
const DEEPEST = 10;

/** The shape of a JSON value, in a small part of JSON Schema. Any other keyword is refused, so none is silently ignored. */
export interface Shape {
  readonly type?: (typeof TYPES)[number];
  readonly enum?: readonly (string | number | boolean | null)[];
  readonly required?: readonly string[];
  readonly properties?: Readonly<Record<string, Shape>>;
  readonly additionalProperties?: boolean;
  readonly items?: Shape;
  readonly minItems?: number;
  readonly maxItems?: number;
}

function schemaOfDepth(depth: number): z.ZodType<Shape> {
  const inner = depth > 1 ? schemaOfDepth(depth - 1) : z.never(`a shape may be at most ${DEEPEST} deep`);
  return z.strictObject({
    type: z.enum(TYPES).optional(),
    enum: z.array(z.union([z.string(), z.number(), z.boolean(), z.null()])).optional(),
    required: z.array(z.string()).optional(),
    properties: z.record(z.string(), inner).optional(),
    additionalProperties: z.boolean().optional(),
    items: inner.optional(),
    minItems: z.int().min(0).optional(),
    maxItems: z.int().min(0).optional(),
  });
}

const shapeSchema = schemaOfDepth(DEEPEST);

const LONGEST_PATTERN = 1000;

const phrase = z.string().min(1).max(2000);
const phrases = {
  text: z.union([phrase, z.array(phrase).min(1).max(200)], "expected a text or a list of texts"),
  caseSensitive: z.boolean().optional(),
};
const bound = z.int().min(0).optional();

/** An assertion is data. Nothing that a model or a file says is ever run as code. */
export const assertionSchema = z.discriminatedUnion(
  "type",
  [
    z.strictObject({ type: z.literal("contains"), ...phrases }),
    z.strictObject({ type: z.literal("excludes"), ...phrases }),
    z
      .strictObject({
        type: z.literal("length"),
        unit: z.enum(["characters", "words", "sentences", "lines"]),
        min: bound,
        max: bound,
      })
      .refine(({ min, max }) => min !== undefined || max !== undefined, "a length needs a min or a max")
      .refine(({ min = 0, max = Infinity }) => min <= max, "min is above max"),
    z.strictObject({
      type: z.literal("pattern"),
      pattern: z.string().min(1).max(LONGEST_PATTERN),
      absent: z.boolean().optional(),
    }),
    z.strictObject({ type: z.literal("json"), shape: shapeSchema.optional() }),
    z.strictObject({ type: z.literal("judge"), question: phrase }),
  ],
  "expected an object whose type is contains, excludes, length, pattern, json or judge",
);

export type Assertion = z.infer<typeof assertionSchema>;

const criterion = z.strictObject({
  text: z.string().trim().min(1),
  /** SPADE's kind of change, and the version of the prompt that it came from. */
  category: z.string().optional(),
  version: z.int().optional(),
  /** If there are none, the model is asked for some. They are counted first, and then checked one by one. */
  assertions: z.array(z.unknown()).default([]),
});

export const criteriaSchema = z.strictObject({
  format: z.literal(1, "this version of Assay reads format 1").optional(),
  /** Hashes of the prompt's changes that were already read, so that a deleted criterion does not come back. */
  changesRead: z.array(z.string()).default([]),
  criteria: z.array(criterion),
});

export interface Criterion extends Omit<Written<typeof criterion>, "assertions"> {
  readonly assertions: readonly Assertion[];
}

export interface Criteria extends Pick<Written<typeof criteriaSchema>, "changesRead"> {
  readonly criteria: readonly Criterion[];
}
