import { checked } from "../core/options.js";
import { terminalLines } from "../report/adl/terminal.js";
import { openFolder, type Reports, statesDiagram, writeReports } from "../report/index.js";
import { reportOptions } from "./report-options.js";

export type { Reports };

export interface ReportOptions {
  /** The output folder of an assessment. */
  readonly directory: string;
  /** The path of a glossary to use in place of the folder's own, which is left as it is. */
  readonly glossary?: string;
  /** Also give the model's state machines, in this language. */
  readonly states?: "dot" | "mermaid";
  readonly signal?: AbortSignal;
}

/** Writes `report.html` and `report.md` again from the stored files. Rejects with an `InputError` for bad input. */
export async function report({ directory, ...options }: ReportOptions): Promise<Reports> {
  const { states: format } = checked(reportOptions, options);
  const states = format && (await statesDiagram(directory, format, options.glossary));
  return { ...(await writeReports(directory, options)), ...(states && { states }) };
}

/** The rules of an output folder of the class `adl`, in words for a terminal. */
export async function rulesLines(directory: string): Promise<string[]> {
  const { folder, words } = await openFolder(directory);
  return terminalLines(folder, words);
}
