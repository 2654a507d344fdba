import { terminalLines } from "../report/adl/terminal.js";
import { openFolder, type Reports, writeReports } from "../report/index.js";

export type { Reports };

export interface ReportOptions {
  /** The output folder of an assessment. */
  readonly directory: string;
  /** The path of a glossary to use in place of the folder's own, which is left as it is. */
  readonly glossary?: string;
  readonly signal?: AbortSignal;
}

/** Writes `report.html` and `report.md` again from the stored files. Rejects with an `InputError` for bad input. */
export function report({ directory, ...options }: ReportOptions): Promise<Reports> {
  return writeReports(directory, options);
}

/** The rules of an output folder of the class `adl`, in words for a terminal. */
export async function rulesLines(directory: string): Promise<string[]> {
  const { folder, words } = await openFolder(directory);
  return terminalLines(folder, words);
}
