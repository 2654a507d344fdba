import { z } from "zod";
import { InputError } from "../../core/errors.js";
import { isRecord } from "../../core/json.js";
import { parseJson } from "../../folder/read-json.js";
import { checked } from "../../formats/check.js";
import { loadSource } from "../../pddl/index.js";
import { folded } from "../table/index.js";

export interface Criterion {
  readonly name: string;
  readonly description: string;
  /** Its share in the mean over criteria. By default 1. */
  readonly weight?: number;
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
    .array(z.strictObject({ name: text, description: text, weight: z.number().positive().max(1e6).optional() }))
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

/** A cell is one criterion in plain text, or JSON: a list of texts or of criteria, or a whole rubric. */
export function criteriaIn(cell: unknown, place: string): readonly Criterion[] {
  const isJson = typeof cell === "string" && /^\s*(?:\{|\[\s*["'{\]])/.test(cell);
  const value = isJson ? parseJson({ name: place, text: cell }) : cell;
  const { criteria, ...rest } = isRecord(value) && "criteria" in value ? value : { criteria: value };
  if ("scale" in rest) throw new InputError(`${place}: all rows share one scale; give it in the file of --rubric`);
  const listed = [criteria].flat();
  if (listed.length === 0) return [];
  const named = listed.map((one, index) => ({
    name: listed.length > 1 ? `own ${index + 1}` : "own",
    ...(isRecord(one) ? one : { description: typeof one === "string" ? one.replace(/\r\n?/g, "\n") : one }),
  }));
  return checked(schema, { ...rest, criteria: named }, place).criteria;
}

/** A row's own criteria come after the `shared` ones, and replace any of the same name. */
export function withOwn(shared: readonly Criterion[], own: readonly Criterion[]): Criterion[] {
  return [...shared.filter(({ name }) => own.every((one) => folded(one.name) !== folded(name))), ...own];
}

async function read(path: string): Promise<unknown> {
  const source = await loadSource(path);
  if (source.text.includes("\0")) throw new InputError(`${path}: not UTF-8 text; save it as UTF-8`);
  if (/\.json$/i.test(path) || /^\s*\{/.test(source.text)) return parseJson(source);
  if (source.text.trim() === "") throw new InputError(`${path}: the rubric is empty`);
  return { criteria: [{ name: "rubric", description: source.text.replace(/\r\n?/g, "\n") }] };
}
