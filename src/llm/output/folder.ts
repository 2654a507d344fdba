/** The output folder of an `llm` command. A rerun replaces its results, and adds to its journal. */

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { InputError } from "../../core/errors.js";
import { parseRecord } from "../../core/json.js";
import { writeFiles } from "../../folder/write.js";
import { folderError, makeFolder } from "../../io/files.js";
import type { Document } from "../../report/document.js";
import type { Frame } from "../../report/render/frame.js";
import { renderHtml } from "../../report/render/html.js";
import { renderMarkdown } from "../../report/render/markdown.js";
import { BAR_STYLE } from "../../report/render/style.js";
import type { Usage } from "../client/types.js";
import { withUsage } from "./usage.js";

export const RESULTS = "results.json";
const REPORTS = { html: "report.html", markdown: "report.md" };
const FRAME: Frame = { footer: ["Every figure is in ", { code: RESULTS }, "."], style: BAR_STYLE };

export interface Results {
  readonly format: 1;
  /** Such as "llm truth". */
  readonly command: string;
  readonly usage?: Usage;
}

/** The same for every run of a command on an input, so that a rerun finds its journal. */
export function defaultOut(command: string, input?: string): string {
  const stem = input === undefined ? "" : `-${basename(input, extname(input)).replace(/[^\p{L}\p{N}._-]+/gu, "-")}`;
  return join("assay-out", command.replaceAll(" ", "-") + stem);
}

/** Makes the folder, before anything is paid for. Refuses one in which `command` would overwrite another's files. */
export function claimFolder(out: string, command: string, extra: readonly string[] = []): void {
  try {
    makeFolder(out);
    const results = join(out, RESULTS);
    if (existsSync(results) && parseRecord(readFileSync(results, "utf8"))?.command === command) return;
    const taken = [RESULTS, ...Object.values(REPORTS), ...extra].map((name) => join(out, name)).find(existsSync);
    if (taken)
      throw new InputError(`${taken}: is not from \`${command}\` and would be overwritten; choose another --out`);
    writeFileSync(results, `${JSON.stringify({ format: 1, command, unfinished: true })}\n`);
  } catch (error) {
    throw folderError(out, error);
  }
}

/** Writes `results.json`, both reports, and any `extra` files by name. */
export async function writeOutput(
  out: string,
  results: Results,
  document: Document,
  extra: Readonly<Record<string, string>> = {},
): Promise<void> {
  claimFolder(out, results.command, Object.keys(extra));
  const report = withUsage(document, results.usage);
  await writeFiles(out, {
    [RESULTS]: `${JSON.stringify(results, null, 2)}\n`,
    [REPORTS.html]: renderHtml(report, FRAME),
    [REPORTS.markdown]: renderMarkdown(report, FRAME),
    ...extra,
  });
}
