/** The grades of some outputs, and which of them each candidate assertion passes: the format of SPADE's experiments. */
import { z } from "zod";
import { count, share, strings, type Written } from "../fields.js";

export const MATRIX_FORMAT = 1;

/** Null is unknown: an output that nobody graded, or a judge that gave no verdict. */
export type Bit = 0 | 1 | null;

const bit = z
  .literal([0, 1, true, false, null], "expected 1, 0 or null")
  .transform((value) => (value === null ? null : (Number(value) as Bit)));

export const matrixSchema = z.object({
  format: z.literal(MATRIX_FORMAT, `this version of Assay reads format ${MATRIX_FORMAT}`).optional(),
  /** 1 for a good output, 0 for a bad one. */
  labels: z.array(bit).min(1, "there are no outputs"),
  /** `passes[i][j]` is 1 if assertion j passes output i. */
  passes: z.array(z.array(bit).min(1, "there are no assertions")),
  /** `[a, b]`: a fails every output that b fails. Only the listed pairs count, not chains of them. */
  subsumes: z.array(z.tuple([count, count])).optional(),
  names: strings.optional(),
  alpha: share.optional(),
  tau: share.optional(),
});

export interface Matrix extends Omit<Written<typeof matrixSchema>, "format"> {}
