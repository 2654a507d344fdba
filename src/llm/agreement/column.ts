/** A column turned into numbers. A cell that gives none is NaN, and is counted. */
import { InputError } from "../../core/errors.js";
import { type DecimalMark, labels, numbers, placeOf, type Table, texts } from "../table/index.js";
import { starred } from "./sheet.js";

export interface Column {
  readonly table: Table;
  readonly name: string;
  /** Undefined where the cell is missing. */
  readonly spelled: readonly (string | undefined)[];
  readonly values: Float64Array;
}

export interface Unusable {
  readonly column: string;
  readonly missing: number;
  readonly unparsable: number;
  /** The first few. A missing value is null. */
  readonly examples: readonly { readonly file: string; readonly line: number; readonly value: string | null }[];
}

const EXAMPLES = 3;

const filled = (values: readonly (number | undefined)[]): Float64Array =>
  Float64Array.from(values, (value) => value ?? Number.NaN);

export function numericColumn(table: Table, name: string, decimal?: DecimalMark): Column {
  if (starred(table, name).length > 0) return expectedScores(table, name, decimal);
  return { table, name, spelled: labels(table, name), values: filled(numbers(table, name, decimal)) };
}

export function codedColumn(table: Table, name: string, code: (label: string) => number | undefined): Column {
  const spelled = labels(table, name);
  return { table, name, spelled, values: filled(spelled.map((label) => (label === undefined ? label : code(label)))) };
}

/** Lengths as given if the column holds numbers, or else those of its texts, in characters. */
export function lengthColumn(table: Table, name: string, decimal?: DecimalMark): Column {
  const column = numericColumn(table, name, decimal);
  if (shareParsed(column) > 0.5) return column;
  return { ...column, values: filled(texts(table, name).map((text) => (text ? [...text].length : undefined))) };
}

/** Probabilities are divided by their sum, since a judge may give some mass to tokens that are no score. */
function expectedScores(table: Table, name: string, decimal?: DecimalMark): Column {
  const parts = starred(table, name).map(({ column, score }) => ({ ...numericColumn(table, column, decimal), score }));
  if (parts.length < 2)
    throw new InputError(`${table.name}: ${name} matches only ${parts[0].name}, but needs a column for each score`);
  const values = table.rows.map((row, index) => {
    const negative = parts.find((part) => part.values[index] < 0);
    if (negative)
      throw new InputError(
        `${placeOf(table, row, negative.name)}: a probability cannot be negative; is it a logarithm?`,
      );
    const mass = parts.reduce((total, part) => total + part.values[index], 0);
    return parts.reduce((total, part) => total + part.score * part.values[index], 0) / mass;
  });
  const spelled = table.rows.map((_, index) => {
    const cells = parts.map((part) => part.spelled[index]);
    return cells.includes(undefined) ? undefined : cells.join(" ");
  });
  return { table, name, spelled, values: filled(values) };
}

/** Of the cells that are not missing. */
export function shareParsed({ spelled, values }: Column): number {
  return values.filter((value) => !Number.isNaN(value)).length / spelled.filter((text) => text !== undefined).length;
}

export function unusable({ table, name, spelled, values }: Column, rows: readonly number[]): Unusable[] {
  const lost = rows.filter((row) => Number.isNaN(values[row]));
  const missing = lost.filter((row) => spelled[row] === undefined).length;
  const examples = lost
    .slice(0, EXAMPLES)
    .map((row) => ({ file: table.name, line: table.rows[row].line, value: spelled[row] ?? null }));
  return lost.length > 0 ? [{ column: name, missing, unparsable: lost.length - missing, examples }] : [];
}
