/** The grades given at the terminal: a versioned header, then a line for each. The last one for an output counts. */
import { appendFileSync, existsSync } from "node:fs";
import { z } from "zod";
import { fileError } from "../../agents/journal/read.js";
import { InputError } from "../../core/errors.js";
import { parseRecord } from "../../core/json.js";
import { loadSource } from "../../pddl/index.js";
import type { Bit } from "../select/matrix.js";
import type { Output } from "./outputs.js";

export interface Grades {
  /** By the output's key. */
  readonly given: ReadonlyMap<string, Bit>;
  /** Null takes a grade back. It is on disk when this returns. */
  set(output: Output, label: Bit): void;
}

const HEADER = { grades: "assay-llm", format: 1 };
const entry = z.object({ output: z.string(), label: z.literal([0, 1, null]) });

export async function openGrades(path: string): Promise<Grades> {
  const text = existsSync(path) ? (await loadSource(path)).text : "";
  const given = new Map<string, Bit>();
  for (const [index, line] of text.split("\n").entries()) {
    if (line.trim() === "") continue;
    const record = parseRecord(line.trim());
    if (record?.grades === HEADER.grades) {
      if (record.format !== HEADER.format)
        throw new InputError(`${path}: grades of format ${record.format}, but this version reads ${HEADER.format}`);
      continue;
    }
    const { data } = entry.safeParse(record);
    if (!data)
      throw new InputError(`${path}:${index + 1}: this line is damaged; delete it, and the other grades are kept`);
    given.set(data.output, data.label);
  }
  let before = text === "" ? `${JSON.stringify(HEADER)}\n` : text.endsWith("\n") ? "" : "\n";
  return {
    given,
    set({ key, line }, label) {
      try {
        appendFileSync(path, `${before}${JSON.stringify({ output: key, line, label })}\n`, { flush: true });
      } catch (error) {
        throw fileError(path, "write", error);
      }
      before = "";
      given.set(key, label);
    },
  };
}
