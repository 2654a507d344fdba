/** `grades.jsonl` of `llm assertions`: a header, then a line for each grade. The last one for an output counts. */
import { z } from "zod";
import type { LogFormat } from "../fields.js";

export const GRADES_HEADER = { grades: "assay-llm", format: 1 } as const;

/** People may join these files, so any line may be a header or a grade. */
const line = z.union([
  z.object({ grades: z.literal(GRADES_HEADER.grades), format: z.literal(1) }),
  /** `output` is a hash, and `line` is for people. A null label takes a grade back. */
  z.object({ output: z.string(), line: z.unknown().optional(), label: z.literal([0, 1, null]) }),
]);
const damaged = (): string => "this line is damaged; delete it, and the other grades are kept";

export type GradesLine = z.infer<typeof line>;

export const GRADES = {
  name: "file of grades",
  version: 1,
  start: JSON.stringify(GRADES_HEADER),
  header: line,
  entry: line,
  badHeader: damaged,
  badEntry: damaged,
} satisfies LogFormat;
