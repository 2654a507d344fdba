import { InputError } from "../../core/errors.js";
import { loadSource, type Source } from "../../pddl/index.js";
import { parseDelimited } from "./delimited.js";
import { parseJsonRows } from "./json.js";
import type { Table } from "./table.js";

/** The content tells the format. `wanted` names columns that help to find the header below a title. */
export async function parseTable(source: Source, wanted: readonly string[] = []): Promise<Table> {
  const { name, text } = source;
  if (text.includes("\0")) {
    throw new InputError(`${name}: not UTF-8 text (a workbook, or UTF-16?); save it as "CSV UTF-8" or JSON Lines`);
  }
  const json = /^\s*(?:\{|\[\s*[{[\]])/.test(text) || /\.(?:jsonl?|ndjson)$/i.test(name);
  const table = json ? parseJsonRows(source) : await parseDelimited(source, wanted);
  if (table.rows.length === 0) throw new InputError(`${name}: the table has no rows`);
  return table;
}

/** Reads CSV, TSV, JSON Lines or a JSON array of objects. */
export async function readTable(path: string, wanted: readonly string[] = []): Promise<Table> {
  return parseTable(await loadSource(path), wanted);
}
