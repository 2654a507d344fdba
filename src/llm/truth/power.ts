/** The predictive power of benchmark A over B: Pr(L1 ≥ L2 on B | L1 ≥ L2 on A), over ordered pairs of different models. */
import { z } from "zod";
import { InputError } from "../../core/errors.js";
import { checked, flag, type Given, text } from "../../core/options.js";
import { decimalMark } from "../options.js";
import { findColumn, folded, labels, numbers, placeOf, readTable, shown, type Table } from "../table/index.js";

export const powerOptions = z.object({
  key: flag("--key <column>", "the column that names the models", text.default("model")),
  a: flag(
    "--a <column>",
    "the first table's scores (default: accuracy, score or the only other column)",
    text.optional(),
  ),
  b: flag("--b <column>", "the second table's scores", text.optional()),
  decimal: flag("--decimal <mark>", "the decimal mark, where it is ambiguous", decimalMark),
});

/** `assay llm power --help` describes the other options. */
export interface PowerOptions extends Given<typeof powerOptions> {
  /** Two tables, or one twice, with a row for each model. Higher scores are better. */
  readonly first: string;
  readonly second: string;
}

export interface Power {
  readonly power: number;
  /** The pairs that the condition admits, and those of them that keep their order. */
  readonly pairs: number;
  readonly kept: number;
}

export interface PowerResults extends Power {
  readonly format: 1;
  readonly command: "llm power";
  /** Of the second table over the first. */
  readonly reverse: Power;
  readonly models: number;
  /** Models without a score in both tables. */
  readonly leftOut: readonly string[];
  readonly notes: readonly string[];
}

const MOST_MODELS = 10_000;

export function powerOver(a: readonly number[], b: readonly number[]): Power {
  let [pairs, kept] = [0, 0];
  for (let one = 0; one < a.length; one++) {
    for (let other = 0; other < a.length; other++) {
      if (one === other || a[one] < a[other]) continue;
      pairs++;
      if (b[one] >= b[other]) kept++;
    }
  }
  return { power: kept / pairs, pairs, kept };
}

function scoreColumn(table: Table, key: string, option: string): string {
  const others = table.columns.filter((column) => column !== "" && column !== findColumn(table, key));
  const column =
    findColumn(table, "accuracy") ?? findColumn(table, "score") ?? (others.length === 1 ? others[0] : undefined);
  if (column === undefined)
    throw new InputError(`${table.name}: name the column of scores by ${option}; it has ${shown(others)}`);
  return column;
}

async function readScores(path: string, side: "a" | "b", options: PowerOptions) {
  const { key, [side]: given, decimal } = checked(powerOptions, options);
  const table = await readTable(path, given === undefined ? [key] : [key, given]);
  if (table.rows.length > MOST_MODELS) throw new InputError(`${path}: more than the limit of ${MOST_MODELS} models`);
  const names = labels(table, key);
  const column = given ?? scoreColumn(table, key, `--${side}`);
  const [written, values] = [labels(table, column), numbers(table, column, decimal)];
  const scores = new Map<string, { name: string; value: number | undefined }>();
  for (const [index, row] of table.rows.entries()) {
    const [name, value] = [names[index], values[index]];
    if (name === undefined) continue;
    if (scores.has(folded(name))) throw new InputError(`${placeOf(table, row, key)}: ${shown(name)} has a row already`);
    if (value === undefined && written[index] !== undefined) {
      throw new InputError(`${placeOf(table, row, column)}: ${shown(written[index])} is not a number`);
    }
    scores.set(folded(name), { name, value });
  }
  return { scores, notes: table.notes };
}

export async function predictivePower(options: PowerOptions): Promise<PowerResults> {
  const [first, second] = [
    await readScores(options.first, "a", options),
    await readScores(options.second, "b", options),
  ];
  const [a, b, leftOut]: [number[], number[], string[]] = [[], [], []];
  for (const [key, { name }] of new Map([...first.scores, ...second.scores])) {
    const [one, other] = [first.scores.get(key)?.value, second.scores.get(key)?.value];
    if (one === undefined || other === undefined) leftOut.push(name);
    else {
      a.push(one);
      b.push(other);
    }
  }
  if (a.length < 2) {
    const rest = leftOut.length > 0 ? `; these have a score in only one: ${shown(leftOut)}` : "";
    throw new InputError(
      `${options.first} and ${options.second} must have scores for at least two of the same models${rest}`,
    );
  }
  const notes = [...new Set([...first.notes, ...second.notes])];
  return {
    format: 1,
    command: "llm power",
    ...powerOver(a, b),
    reverse: powerOver(b, a),
    models: a.length,
    leftOut,
    notes,
  };
}
