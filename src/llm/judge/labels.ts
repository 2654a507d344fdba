/** The right answers that a table may give, to calibrate a judge on. */
import { InputError } from "../../core/errors.js";
import { folded, labels, numbers, placeOf, shown, type Table } from "../table/index.js";

/** Of one output, a score. Of several, the number from 1 of the best, of each that is right, or "tie". */
export type Label = number | "tie" | readonly number[];

const GOOD = ["true", "yes", "pass", "good", "valid", "correct"];
const BAD = ["false", "no", "fail", "bad", "invalid", "incorrect"];

export function scoreLabels(table: Table, column: string): (number | undefined)[] {
  const values = numbers(table, column);
  return labels(table, column).map((text, index) => {
    if (text === undefined || values[index] !== undefined) return values[index];
    if ([...GOOD, ...BAD].includes(folded(text))) return Number(GOOD.includes(folded(text)));
    const place = placeOf(table, table.rows[index], column);
    throw new InputError(
      `${place}: expected a number, or a word such as true, false, pass or fail, but found ${shown(text)}`,
    );
  });
}

export function choiceLabel(cell: unknown, count: number, place: string): Label | undefined {
  const position = (value: unknown): number => {
    const text = folded(String(value));
    const number = /^[a-z]$/.test(text) ? Number.parseInt(text, 36) - 9 : Number(text);
    if (Number.isInteger(number) && number >= 1 && number <= count) return number;
    throw new InputError(
      `${place}: a label is "tie" or the best output's number, from 1 to ${count}, but this is ${shown(value)}`,
    );
  };
  if (Array.isArray(cell)) return cell.map(position);
  const text = folded(String(cell ?? ""));
  return ["", "na", "n/a"].includes(text) ? undefined : text === "tie" ? text : position(cell);
}
