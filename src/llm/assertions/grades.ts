/** The grades given at the terminal. */
import { existsSync } from "node:fs";
import { GRADES, GRADES_HEADER, type GradesLine } from "../../formats/llm/grades.js";
import type { Bit } from "../../formats/llm/matrix.js";
import { openLog, readLog } from "../../io/log.js";
import type { Output } from "./outputs.js";

export interface Grades {
  /** By the output's key. */
  readonly given: ReadonlyMap<string, Bit>;
  /** Null takes a grade back. It is on disk when this returns. */
  set(output: Output, label: Bit): void;
  close(): void;
}

/** Only a run that is `grading` makes the file, or locks it. */
export async function openGrades(path: string, grading: boolean): Promise<Grades> {
  const given = new Map<string, Bit>();
  const keep = (line: GradesLine): void => {
    if ("output" in line) given.set(line.output, line.label);
  };
  const options = { header: GRADES_HEADER, resume: true, flush: true, onHeader: keep, onEntry: keep };
  const log = grading ? await openLog(path, GRADES, options) : undefined;
  if (!log && existsSync(path)) readLog(path, GRADES, options);
  return {
    given,
    set({ key, line }, label) {
      log?.append({ output: key, line, label });
      given.set(key, label);
    },
    close: () => log?.close(),
  };
}
