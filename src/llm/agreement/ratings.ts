/** Decides what the two columns hold: scores, categories or pairwise verdicts. That settles which statistics apply. */
import { InputError } from "../../core/errors.js";
import { folded, labels, parseNumber, placeOf, shown, type Table } from "../table/index.js";
import { type Column, codedColumn, lengthColumn, numericColumn, shareParsed } from "./column.js";
import type { AgreementOptions, Kind } from "./options.js";
import { starred, tableWith } from "./sheet.js";

export interface Ratings {
  readonly kind: Kind;
  readonly a: Column;
  readonly b: Column;
  /** Whether the values lie on a scale. */
  readonly ordered: boolean;
  /** By rising value. Absent for scores with many distinct values. */
  readonly categories?: readonly { readonly name: string; readonly value: number }[];
  readonly swapped?: Column;
  readonly lengths?: readonly Column[];
}

/** Scores in whole or half steps also count as categories, up to this many. */
const MOST_STEPS = 21;
const MOST_CATEGORIES = 200;

const spellings = (...groups: [number, string][]): Map<string, number> =>
  new Map(groups.flatMap(([value, words]) => words.split(" ").map((word) => [word, value] as const)));
const TRUTH = spellings([0, "false no fail"], [1, "true yes pass"]);
/** A verdict's value is its preference for the second answer. */
const VERDICT = spellings([0, "1 a"], [0.5, "tie draw"], [1, "2 b"]);
const VERDICTS = ["1", "tie", "2"].map((name, index) => ({ name, value: index / 2 }));

const numberIn = (label: string): number | undefined => parseNumber(label) ?? parseNumber(label, "comma");
const allNumbers = (names: readonly string[]): boolean => names.every((name) => numberIn(name) !== undefined);

/** So that 1, 1.0 and 1,0 are one category, as are "good" and "Good.". */
const keyOf = (label: string): string => String(numberIn(label) ?? folded(label).replace(/(?<=\p{L})\.$/u, ""));

export function ratingsOf(tables: readonly Table[], options: AgreementOptions): Ratings {
  // If both files have a column of the name, the judge's is in the first and the reference's in the second.
  const sides = [
    { table: tableWith(tables, options.a), name: options.a },
    { table: tableWith(tables.toReversed(), options.b), name: options.b },
  ];
  const { swapped, lengths, order, decimal } = options;
  const coded = (code: (label: string) => number | undefined): { a: Column; b: Column } => {
    const [a, b] = sides.map(({ table, name }) => codedColumn(table, name, code));
    return { a, b };
  };
  const expected = sides.some(({ table, name }) => starred(table, name).length > 0);
  const words = expected
    ? []
    : [...new Set(sides.flatMap(({ table, name }) => labels(table, name)))].filter((word) => word !== undefined);
  const tied =
    words.every((word) => VERDICT.has(keyOf(word))) && words.some((word) => VERDICT.get(keyOf(word)) === 0.5);
  const kind =
    options.kind ?? (expected ? "scores" : order ? "categories" : swapped || lengths || tied ? "pairwise" : undefined);
  if (kind !== "pairwise" && (swapped || lengths))
    throw new InputError(`--swapped and --lengths are for pairwise verdicts, not ${kind}`);
  if (kind !== "categories" && order) throw new InputError(`--order is for categories, not ${kind}`);

  if (kind === "pairwise") {
    const verdict = (label: string): number | undefined => VERDICT.get(keyOf(label));
    return {
      kind,
      ...coded(verdict),
      ordered: true,
      categories: VERDICTS,
      swapped: swapped === undefined ? undefined : codedColumn(tableWith(tables, swapped), swapped, verdict),
      lengths: lengths?.map((name) => lengthColumn(tableWith(tables, name), name, decimal)),
    };
  }
  if (kind !== "categories") {
    const columns = sides.map(({ table, name }) => withTruthValues(numericColumn(table, name, decimal)));
    const [a, b] = columns;
    const [worded, alsoWorded] = columns.filter((column) => shareParsed(column) < 0.5);
    if (kind === "scores" || !worded) return { kind: "scores", a, b, ordered: true, categories: steps(a, b) };
    if (!alsoWorded) {
      const at = worded.spelled.findIndex((text, row) => text !== undefined && Number.isNaN(worded.values[row]));
      const cause = `${shown(worded.spelled[at])} is no number, as most of this column, but the other holds numbers`;
      throw new InputError(
        `${placeOf(worded.table, worded.table.rows[at], worded.name)}: ${cause}; say which is meant with --kind`,
      );
    }
  }
  const names = categoryNames(words, order);
  const codes = new Map(names.map((name, index) => [keyOf(name), index]));
  return {
    kind: "categories",
    ...coded((label) => codes.get(keyOf(label))),
    ordered: order !== undefined || names.length <= 2 || allNumbers(names),
    categories: names.map((name, value) => ({ name, value })),
  };
}

/** A column of true and false, and of nothing else but 1 and 0, reads as 1 and 0. */
function withTruthValues(column: Column): Column {
  const truth = column.spelled.map((text = "") => TRUTH.get(folded(text).replace(/\.$/, "")));
  const other = (text: string | undefined, row: number): boolean =>
    text !== undefined && truth[row] === undefined && column.values[row] !== 0 && column.values[row] !== 1;
  return column.spelled.some(other)
    ? column
    : { ...column, values: column.values.map((value, row) => truth[row] ?? value) };
}

function steps(a: Column, b: Column): Ratings["categories"] {
  const values = [...new Set([...a.values, ...b.values])].filter((value) => !Number.isNaN(value));
  if (values.length > MOST_STEPS || !values.every((value) => Number.isInteger(2 * value))) return undefined;
  return values.sort((x, y) => x - y).map((value) => ({ name: String(value), value }));
}

function categoryNames(words: readonly string[], order: readonly string[] | undefined): readonly string[] {
  const names = [...new Map((order ?? words).toReversed().map((name) => [keyOf(name), name])).values()];
  if (order && names.length < order.length) throw new InputError("--order names a category twice");
  if (names.length > MOST_CATEGORIES) {
    throw new InputError(
      `the columns hold ${names.length} different values, but ${MOST_CATEGORIES} categories is the limit; are they the right columns?`,
    );
  }
  if (order) return order;
  // A collator reads runs of digits, so it would put -1 before -2, and 0.5 before 0.25.
  if (allNumbers(names)) return names.sort((x, y) => Number(numberIn(x)) - Number(numberIn(y)));
  return names.sort(new Intl.Collator("en", { numeric: true }).compare);
}
