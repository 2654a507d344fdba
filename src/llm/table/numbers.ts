/** Numbers as spreadsheets spell them. One cell that can be read only one way settles its column's decimal mark. */
import { InputError } from "../../core/errors.js";
import { cells, labels, placeOf, shown, type Table } from "./table.js";

export type DecimalMark = "point" | "comma";

const spelling = (mark: string, group: string): RegExp =>
  new RegExp(
    `^[+-]?(?:(?:\\d+|[1-9]\\d{0,2}(?:[${group}\\s'’]\\d{3})+)(?:[${mark}]\\d*)?|[${mark}]\\d+)(?:e[+-]?\\d+)?$`,
    "i",
  );
const SPELLING = { point: spelling(".", ","), comma: spelling(",", ".") };
const PLAIN = /^-?\d{1,20}(?:\.\d+)?$/;
const GROUPING = { point: /[,\s'’]/g, comma: /[.\s'’]/g };

export function parseNumber(typed: string, mark: DecimalMark = "point"): number | undefined {
  if (mark === "point" && PLAIN.test(typed)) return Number(typed);
  const text = typed.replace(/[\uFF01-\uFF5E]/g, (wide) => wide.normalize("NFKC"));
  const percent = text.endsWith("%");
  // A leading apostrophe is how a spreadsheet keeps a number as text.
  const digits = (percent ? text.slice(0, -1) : text).trim().replace(/^'/, "").replace("\u2212", "-");
  if (!SPELLING[mark].test(digits)) return undefined;
  const value = Number(digits.replace(GROUPING[mark], "").replace(",", ".")) / (percent ? 100 : 1);
  return Number.isFinite(value) ? value : undefined;
}

function markOf(table: Table, name: string, values: readonly (string | undefined)[]): DecimalMark {
  if (table.delimiter !== ";" && !values.some((text) => text?.includes(","))) return "point";
  const first: Partial<Record<DecimalMark | "either", number>> = {};
  for (const [index, text] of values.entries()) {
    if (text === undefined || !/[.,]/.test(text)) continue;
    const [point, comma] = [parseNumber(text, "point"), parseNumber(text, "comma")];
    if (point !== undefined) first[comma === undefined ? "point" : "either"] ??= index;
    else if (comma !== undefined) first.comma ??= index;
  }
  const refuse = (index: number, cause: string): never => {
    throw new InputError(`${placeOf(table, table.rows[index], name)}: ${shown(values[index])} ${cause}`);
  };
  if (first.point !== undefined && first.comma !== undefined) {
    const other = `line ${table.rows[first.point].line} has ${shown(values[first.point])}`;
    refuse(first.comma, `has a decimal comma, but ${other}; use one decimal mark`);
  }
  if (first.comma !== undefined) return "comma";
  if (first.point !== undefined || first.either === undefined) return "point";
  // 1.234 is in doubt only among semicolons, which is how countries with a decimal comma save a table.
  if (table.delimiter !== ";" && !values.some((text) => text?.includes(",") && parseNumber(text))) return "point";
  return refuse(first.either, "may hold decimals or thousands; say which with --decimal point or --decimal comma");
}

/** A column's numbers, one a row. Undefined where the cell is missing or no number: `labels` tells which. */
export function numbers(table: Table, name: string, decimal?: DecimalMark): (number | undefined)[] {
  const saved = cells(table, name);
  const spelled = labels(table, name).map((text, index) => (typeof saved[index] === "string" ? text : undefined));
  const mark = decimal ?? markOf(table, name, spelled);
  return saved.map((cell, index) => {
    if (typeof cell === "number") return Number.isFinite(cell) ? cell : undefined;
    const text = spelled[index];
    return text === undefined ? undefined : parseNumber(text, mark);
  });
}
