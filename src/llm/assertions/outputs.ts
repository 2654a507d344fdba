/** The outputs that assertions are tried on, with any grades that the table already has. */

import { InputError } from "../../core/errors.js";
import type { Bit } from "../../formats/llm/matrix.js";
import { hashOf } from "../hash.js";
import {
  findColumn,
  folded,
  labels,
  parseNumber,
  placeOf,
  readTable,
  requireColumn,
  shown,
  type Table,
  texts,
} from "../table/index.js";
import type { Columns } from "./options.js";

export interface Output {
  /** A hash of the input and the text, so that a grade survives changes elsewhere in the table. */
  readonly key: string;
  readonly line: number;
  readonly input?: string;
  readonly text: string;
  readonly label: Bit;
}

const MOST_OUTPUTS = 20_000;
const GRADES = new Map<string, Bit>([
  ...["good", "true", "yes", "pass"].map((word) => [word, 1] as const),
  ...["bad", "false", "no", "fail"].map((word) => [word, 0] as const),
]);

const columnOf = (table: Table, given: string | undefined, usual: readonly string[]): string | undefined =>
  given === undefined ? usual.find((name) => findColumn(table, name) !== undefined) : requireColumn(table, given);

/** Undefined if the word is no grade. A score on a longer scale is refused, since its 1 would pass for good. */
function gradeOf(word: string, place: () => string): Bit | undefined {
  const number = parseNumber(word.replace(",", "."));
  if (number === undefined) return GRADES.get(folded(word).replace(/\.$/, ""));
  if (number === 0 || number === 1) return number;
  throw new InputError(`${place()}: ${shown(word)} is no grade; a label is 1 or good, 0 or bad, or empty`);
}

export async function readOutputs(path: string, columns: Columns): Promise<{ outputs: Output[]; notes: string[] }> {
  const table = await readTable(path, columns.output ? [columns.output] : ["output", "response"]);
  if (table.rows.length > MOST_OUTPUTS)
    throw new InputError(`${path}: ${table.rows.length} rows, and the limit is ${MOST_OUTPUTS}; take a sample`);
  const outputColumn = columnOf(table, columns.output, ["output", "response"]);
  if (outputColumn === undefined) {
    throw new InputError(`${path}: no column is named "output"; choose among ${shown(table.columns)} with --output`);
  }
  const inputColumn = columnOf(table, columns.input, ["input", "prompt"]);
  const labelColumn = columnOf(table, columns.label, ["label", "grade"]);
  const lineEnds = (text?: string): string | undefined => text?.replace(/\r\n?/g, "\n");
  const inputs = inputColumn === undefined ? [] : texts(table, inputColumn).map(lineEnds);
  const words = labelColumn === undefined ? [] : labels(table, labelColumn);
  const [absent, unparsable]: string[][] = [[], []];
  const outputs = texts(table, outputColumn)
    .map(lineEnds)
    .flatMap((text, row) => {
      const [{ line }, input, word] = [table.rows[row], inputs[row] || undefined, words[row]];
      const label = word === undefined ? null : gradeOf(word, () => placeOf(table, table.rows[row], labelColumn ?? ""));
      if (text === undefined) absent.push(`line ${line}`);
      else if (label === undefined) unparsable.push(`line ${line} ${shown(word)}`);
      return text === undefined ? [] : [{ key: hashOf([input, text]), line, input, text, label: label ?? null }];
    });
  if (outputs.length === 0) throw new InputError(`${path}: column ${shown(outputColumn)} has no value in any row`);
  const remark = (what: string, places: readonly string[]): string[] =>
    places.length > 0
      ? [`${path}: ${what}: ${places.length} (${places.slice(0, 3).join(", ")}${places.length > 3 ? ", ..." : ""})`]
      : [];
  const notes = [
    ...table.notes,
    ...remark("rows left out for having no output", absent),
    ...remark("labels that are neither good (1) nor bad (0), left ungraded", unparsable),
  ];
  return { outputs, notes };
}
