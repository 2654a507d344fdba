/** The grades of some outputs, and which of them each candidate assertion passes: the format of SPADE's experiments. */
import { z } from "zod";
import { InputError } from "../../core/errors.js";
import { parseJson } from "../../folder/read-json.js";
import { checked } from "../../formats/check.js";
import { loadSource } from "../../pddl/index.js";

/** Null is unknown: an output that nobody graded, or a judge that gave no verdict. */
export type Bit = 0 | 1 | null;

export interface Matrix {
  /** 1 for a good output, 0 for a bad one. */
  readonly labels: readonly Bit[];
  /** `passes[i][j]` is 1 if assertion j passes output i. */
  readonly passes: readonly (readonly Bit[])[];
  /** `[a, b]`: a fails every output that b fails. Only the listed pairs count, not chains of them. */
  readonly subsumes?: readonly (readonly [number, number])[];
  readonly names?: readonly string[];
  readonly alpha?: number;
  readonly tau?: number;
}

export const MATRIX_FORMAT = 1;

const bit = z
  .literal([0, 1, true, false, null], "expected 1, 0 or null")
  .transform((value) => (value === null ? null : (Number(value) as Bit)));
const index = z.int().min(0);
const share = z.number().min(0).max(1).optional();
const schema = z.object({
  format: z.literal(MATRIX_FORMAT, `this version of Assay reads format ${MATRIX_FORMAT}`).optional(),
  labels: z.array(bit).min(1, "there are no outputs"),
  passes: z.array(z.array(bit).min(1, "there are no assertions")),
  subsumes: z.array(z.tuple([index, index])).optional(),
  names: z.array(z.string()).optional(),
  alpha: share,
  tau: share,
});

export function checkMatrix(value: unknown, name: string): Matrix {
  const matrix = checked(schema, value, name);
  const { labels, passes, subsumes = [], names } = matrix;
  const refuse = (cause: string): never => {
    throw new InputError(`${name}: ${cause}`);
  };
  if (passes.length !== labels.length) {
    refuse(`passes has ${passes.length} rows, but there are ${labels.length} labels; each output needs one of each`);
  }
  const width = passes[0].length;
  const ragged = passes.findIndex((row) => row.length !== width);
  if (ragged >= 0) refuse(`passes[${ragged}] has ${passes[ragged].length} entries, but passes[0] has ${width}`);
  const stray = subsumes.findIndex((pair) => Math.max(...pair) >= width);
  if (stray >= 0) refuse(`subsumes[${stray}] is [${subsumes[stray]}], but the assertions are 0 to ${width - 1}`);
  if (names && names.length !== width) refuse(`there are ${names.length} names for ${width} assertions`);
  if (labels.every((label) => label === null)) refuse("no output is graded");
  return matrix;
}

export async function readMatrix(path: string): Promise<Matrix> {
  return checkMatrix(parseJson(await loadSource(path)), path);
}
