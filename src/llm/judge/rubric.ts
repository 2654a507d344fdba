import { z } from "zod";
import { InputError } from "../../core/errors.js";
import { parseJson } from "../../folder/read-json.js";
import { checked } from "../../formats/check.js";
import { loadSource } from "../../pddl/index.js";

export interface Criterion {
  readonly name: string;
  readonly description: string;
}

export interface Rubric {
  readonly criteria: readonly Criterion[];
  /** A rater's lowest and highest score. */
  readonly scale: readonly [least: number, most: number];
}

export const OVERALL: readonly Criterion[] = [
  { name: "overall", description: "The response does what the task asks, correctly and completely." },
];

/** The decomposition of LLM-as-a-Verifier. */
export const DECOMPOSED: readonly Criterion[] = [
  { name: "specification", description: "The response meets every requirement that the task states." },
  { name: "output format", description: "The response has the form that the task expects." },
  { name: "errors", description: "The response is free of errors, and of signs that something went wrong." },
];

const text = z.string().trim().min(1, "is empty");
const point = z.int().min(0).max(100);
const schema = z.strictObject({
  format: z.literal(1).optional(),
  criteria: z
    .array(z.strictObject({ name: text, description: text }))
    .min(1, "is empty")
    .max(50)
    .refine((all) => new Set(all.map(({ name }) => name)).size === all.length, "two have the same name"),
  scale: z
    .tuple([point, point])
    .refine(([least, most]) => least < most, "the lowest score must come first")
    .optional(),
});

/** A rubric is JSON, or else plain text that states one criterion. */
export async function loadRubric(
  given: string | Partial<Rubric> | undefined,
  defaults: readonly Criterion[],
): Promise<Rubric> {
  const value = typeof given === "string" ? await read(given) : { ...given, criteria: given?.criteria ?? defaults };
  const { criteria, scale = [1, 5] } = checked(schema, value, typeof given === "string" ? given : "the rubric");
  return { criteria, scale };
}

async function read(path: string): Promise<unknown> {
  const source = await loadSource(path);
  if (source.text.includes("\0")) throw new InputError(`${path}: not UTF-8 text; save it as UTF-8`);
  if (/\.json$/i.test(path) || /^\s*\{/.test(source.text)) return parseJson(source);
  if (source.text.trim() === "") throw new InputError(`${path}: the rubric is empty`);
  return { criteria: [{ name: "rubric", description: source.text.replace(/\r\n?/g, "\n") }] };
}
