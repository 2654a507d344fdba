import { stringify } from "csv-stringify/sync";
import { aligned, oneLine } from "../../core/text.js";
import { type BenchResults, rowSchema } from "../../formats/sweep.js";
import { COLUMNS, cellsOf, headline, remarksOf } from "./summary.js";

/** The columns before this one hold words, and the rest figures. */
const FIRST_FIGURE = 2;

/** A row a job. A name that a spreadsheet would take for a formula gets an apostrophe in front, and controls are spelled out. */
export function csvText({ rows }: BenchResults): string {
  return stringify([...rows], {
    header: true,
    columns: Object.keys(rowSchema.shape),
    escape_formulas: true,
    cast: { string: oneLine },
  });
}

/** A row a task, then what went amiss, then the totals. */
export function terminalText(results: BenchResults): string {
  const rows = [COLUMNS, ...results.summary.map(cellsOf)].map((cells) => cells.map(oneLine));
  const parts = [[aligned(rows, FIRST_FIGURE)], remarksOf(results.rows).map(oneLine), [headline(results)]];
  return parts.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n");
}
