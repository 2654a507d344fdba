/** What is to be graded: a row for each task, with one output or several that compete. */
import { z } from "zod";
import { InputError } from "../../core/errors.js";
import { flag, type Given, group, text, texts as textList } from "../../core/options.js";
import { cells, findColumn, folded, labels, placeOf, readTable, shown, type Table, texts } from "../table/index.js";
import { choiceLabel, type Label, scoreLabels } from "./labels.js";
import { type Criterion, criteriaIn, withOwn } from "./rubric.js";

/** The reference, the label and the group are used if the table has them. */
export const columnOptions = z.object(
  group("Columns:", {
    input: flag("--input <column>", "the task (default: input)", text.optional()),
    output: flag(
      "--output <column>",
      "what to grade; may be repeated (default: output, outputs or output_1...)",
      textList.optional(),
    ),
    reference: flag("--reference <column>", "a right answer (default: reference)", text.optional()),
    label: flag(
      "--label <column>",
      "the right score or choice, never shown to the judge (default: label)",
      text.optional(),
    ),
    rowRubric: flag("--row-rubric <column>", "each row's own criteria, in plain text or JSON", text.optional()),
    group: flag("--group <column>", "what to break accuracy down by (default: fault)", text.optional()),
  }),
);

export type Columns = Given<typeof columnOptions>;

export interface Item {
  readonly id: string;
  /** As in `items.jsonl:7`. */
  readonly place: string;
  readonly input?: string;
  readonly outputs: readonly string[];
  readonly references: readonly string[];
  /** What it is graded by: the run's criteria, its own, or both. */
  readonly criteria: readonly Criterion[];
  /** Never shown to a judge. */
  readonly label?: Label;
  readonly labelledBy?: string;
  readonly group?: string;
}

const MOST_OUTPUTS = 64;

const textOf = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));

function outputsOf(table: Table, named: readonly string[]): string[][] {
  const numbered = table.columns
    .filter((column) => /^output[_ ]?\d+$/.test(folded(column)))
    .sort((a, b) => Number(a.replace(/\D/g, "")) - Number(b.replace(/\D/g, "")));
  const kinds = [[findColumn(table, "output")], [findColumn(table, "outputs")], numbered].filter(([first]) => first);
  if (named.length === 0 && kinds.length !== 1) {
    const cause =
      kinds.length === 0
        ? 'no column is named "output", "outputs" or "output_1"'
        : "several columns may hold the outputs";
    throw new InputError(`${table.name}: ${cause}; choose by --output among ${shown(table.columns)}`);
  }
  const columns = named.length > 0 ? named : (kinds[0] as string[]);
  const values = columns.map((column) => cells(table, column));
  // Under any other name, a list is one output that happens to be JSON.
  const listed = columns.length === 1 && folded(columns[0]) === "outputs";
  return table.rows.map((row, index) => {
    const outputs = listed ? values[0][index] : values.map((column) => column[index]);
    if (!Array.isArray(outputs) || outputs.length === 0 || outputs.length > MOST_OUTPUTS) {
      throw new InputError(
        `${placeOf(table, row, columns[0])}: expected a list of 1 to ${MOST_OUTPUTS} outputs, but found ${shown(outputs)}`,
      );
    }
    const absent = outputs.findIndex((output) => output === undefined || output === null);
    if (absent >= 0)
      throw new InputError(
        `${placeOf(table, row, columns[listed ? 0 : absent])}: an output is missing; an empty one is ""`,
      );
    return outputs.map(textOf);
  });
}

/** With `keep`, the run's `criteria` also hold for a row that has its own. */
export async function readItems(
  path: string,
  columns: Columns,
  needs: "input" | "reference",
  { criteria, keep }: { readonly criteria: readonly Criterion[]; readonly keep: boolean },
): Promise<{ items: Item[]; notes: readonly string[] }> {
  const table = await readTable(path, [columns[needs] ?? needs, ...(columns.output ?? [])]);
  const items = itemsOf(table, columns, needs).map((item) => ({
    ...item,
    criteria: withOwn(keep || item.criteria.length === 0 ? criteria : [], item.criteria),
  }));
  const unused = needs === "input" && !columns.rowRubric && table.columns.find((name) => folded(name) === "rubric");
  const notes = unused ? [`${path}: the column ${unused} is not used; to grade by it, add --row-rubric ${unused}`] : [];
  return { items, notes: [...table.notes, ...notes] };
}

function ownCriteria(table: Table, column: string): (readonly Criterion[])[] {
  const present = labels(table, column);
  return cells(table, column).map((cell, index) =>
    present[index] === undefined ? [] : criteriaIn(cell, placeOf(table, table.rows[index], column)),
  );
}

/** Each has only its own criteria. */
export function itemsOf(table: Table, columns: Columns, needs: "input" | "reference"): Item[] {
  const optional = (name: string, given?: string): string | undefined =>
    given ?? (name === needs ? name : findColumn(table, name));
  const column = <T>(read: (table: Table, name: string) => T[], name: string, given?: string): T[] => {
    const found = optional(name, given);
    return found === undefined ? [] : read(table, found);
  };
  const outputs = outputsOf(table, columns.output ?? []);
  const [inputs, references] = [column(texts, "input", columns.input), column(cells, "reference", columns.reference)];
  const [ids, groups, sources] = [
    column(labels, "id"),
    column(labels, "fault", columns.group),
    column(labels, "labelledBy"),
  ];
  const pointwise = outputs[0].length === 1;
  const label = optional("label", columns.label);
  const given = label === undefined ? [] : pointwise ? scoreLabels(table, label) : cells(table, label);
  const own = columns.rowRubric === undefined ? [] : ownCriteria(table, columns.rowRubric);
  return table.rows.map((row, index): Item => {
    const place = `${table.name}:${row.line}`;
    if ((outputs[index].length === 1) !== pointwise) {
      throw new InputError(
        `${place}: has ${outputs[index].length} outputs and the first row ${outputs[0].length}; grade single outputs apart from competing ones`,
      );
    }
    const item = {
      id: ids[index] ?? String(index + 1),
      place,
      input: inputs[index],
      outputs: outputs[index],
      references: [references[index] ?? []]
        .flat()
        .map(textOf)
        .filter((text) => text.trim() !== ""),
      criteria: own[index] ?? [],
      label: pointwise ? (given[index] as number | undefined) : choiceLabel(given[index], outputs[index].length, place),
      labelledBy: sources[index],
      group: groups[index],
    };
    if (needs === "input" ? !item.input?.trim() : item.references.length === 0)
      throw new InputError(`${place}: the ${needs} is missing`);
    return item;
  });
}
