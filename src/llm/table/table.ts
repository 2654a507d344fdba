/**
 * Rows with named columns, whatever file they came from. A reader keeps each cell as it was saved; what counts as
 * missing, and how a number is spelled, is decided a column at a time, and only for the columns that are used.
 */
import { InputError } from "../../core/errors.js";
import { didYouMean } from "../../core/suggest.js";
import { clipped } from "../../core/text.js";

export interface Row {
  /** Where the row starts. In a JSON array, its position from 1. */
  readonly line: number;
  /** Text in a delimited file, any value in JSON. */
  readonly fields: Readonly<Record<string, unknown>>;
}

export interface Table {
  readonly name: string;
  /** A field inside a JSON object is named `outer.inner`. */
  readonly columns: readonly string[];
  readonly rows: readonly Row[];
  /** Names that head several columns with different contents. */
  readonly repeated?: ReadonlySet<string>;
  readonly delimiter?: string;
  /** What was passed over, such as a title. Show these to the user. */
  readonly notes: readonly string[];
}

const MISSING = /^(?:|na|n\/a|nan|null|#(?:n\/a|div\/0!|value!|ref!|num!|name\?))$/i;

/** Names and labels match whatever their case, padding and Unicode form. */
export const folded = (text: string): string => text.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();

export const shown = (value: unknown): string => clipped(JSON.stringify(value) ?? "nothing", 60);

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** As in `scores.csv:7: column "human"`. */
export const placeOf = (table: Table, row: Row, column: string): string =>
  `${table.name}:${row.line}: column ${shown(column)}`;

/** The table's own spelling of a column's name, if it has the column. */
export function findColumn(table: Table, name: string): string | undefined {
  const matches = table.columns.includes(name) ? [name] : table.columns.filter((own) => folded(own) === folded(name));
  if (matches.length > 1 || table.repeated?.has(matches[0])) {
    throw new InputError(`${table.name}: more than one column is named ${shown(name)}; rename all but one`);
  }
  return matches[0];
}

export function requireColumn(table: Table, name: string): string {
  const found = findColumn(table, name);
  if (found !== undefined) return found;
  const hint = didYouMean(name, table.columns) || `; its columns are ${clipped(table.columns.join(", "), 400)}`;
  throw new InputError(`${table.name}: no column is named ${shown(name)}${hint}`);
}

function lookUp(value: unknown, path: string): unknown {
  if (!isObject(value)) return undefined;
  if (Object.hasOwn(value, path)) return value[path];
  const outer = Object.keys(value).find((key) => path.startsWith(`${key}.`));
  return outer === undefined ? undefined : lookUp(value[outer], path.slice(outer.length + 1));
}

/** A column's cells as they were saved, one a row. */
export function cells(table: Table, name: string): unknown[] {
  const column = requireColumn(table, name);
  return table.rows.map(({ fields }) => lookUp(fields, column));
}

/** Free text, untouched. Other JSON values are spelled as JSON; an absent or null one is undefined. */
export function texts(table: Table, name: string): (string | undefined)[] {
  return cells(table, name).map((cell) =>
    typeof cell === "string" ? cell : cell === null ? undefined : JSON.stringify(cell),
  );
}

/** Short values such as categories and keys, trimmed. An empty cell, `NA`, `null` and the like are undefined. */
export function labels(table: Table, name: string): (string | undefined)[] {
  return texts(table, name).map((text = "") => (MISSING.test(text.trim()) ? undefined : text.trim()));
}
