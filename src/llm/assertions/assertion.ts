/** An assertion is data. Nothing that a model or a file says is ever run as code. */
import { z } from "zod";
import { shapeSchema } from "./shape.js";

const LONGEST_PATTERN = 1000;

const phrase = z.string().min(1).max(2000);
const phrases = {
  text: z.union([phrase, z.array(phrase).min(1).max(200)], "expected a text or a list of texts"),
  caseSensitive: z.boolean().optional(),
};
const bound = z.int().min(0).optional();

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
export type Phrases = Extract<Assertion, { type: "contains" | "excludes" }>;

/** Equal for equal assertions, since the schema fixes the order of fields. */
export const keyOf = (assertion: Assertion): string => JSON.stringify(assertion);

export function describeAssertion(assertion: Assertion): string {
  switch (assertion.type) {
    case "contains":
    case "excludes": {
      const texts = [assertion.text].flat().map((text) => JSON.stringify(text));
      const listed = texts.join(assertion.type === "contains" ? " or " : " and ");
      return `${assertion.type} ${listed}${assertion.caseSensitive ? ", in this case" : ""}`;
    }
    case "length": {
      const { min, max, unit } = assertion;
      return `has ${max === undefined ? `at least ${min}` : min === undefined ? `at most ${max}` : `${min} to ${max}`} ${unit}`;
    }
    case "pattern":
      return `${assertion.absent ? "does not match" : "matches"} /${assertion.pattern}/`;
    case "json":
      return `is JSON${assertion.shape ? `: ${JSON.stringify(assertion.shape)}` : ""}`;
    case "judge":
      return `a judge says yes to ${JSON.stringify(assertion.question)}`;
  }
}
