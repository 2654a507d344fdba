/**
 * How far a judge agrees with a reference. Rows are read, filtered and joined (sheet), their two columns become numbers
 * (ratings), and each statistic that applies is measured with its interval (measure). No missing value is filled in.
 */

import { InputError } from "../../core/errors.js";
import { checked } from "../../core/options.js";
import { seeded } from "../../core/random.js";
import { folded, labels, placeOf, shown } from "../table/index.js";
import { type Measures, measure } from "./measure.js";
import { type AgreementOptions, agreementOptions, type Kind } from "./options.js";
import { type Ratings, ratingsOf } from "./ratings.js";
import { readSheet, type Sheet, tableWith } from "./sheet.js";

export interface Agreement extends Measures {
  readonly format: 1;
  readonly kind: Kind;
  readonly a: string;
  readonly b: string;
  readonly bootstrap: { readonly resamples: number; readonly confidence: number; readonly seed: number };
  /** Rows that a join found no partner for. They are not among `rows`. */
  readonly unmatched: number;
  /** With `by`. Rows without a value there form the group null. */
  readonly groups?: readonly (Measures & { readonly group: string | null })[];
  readonly notes: readonly string[];
}

const FEW_ROWS = 30;

export async function agreement(options: AgreementOptions): Promise<Agreement> {
  const { a, b, by, resamples, confidence, seed, signal, onProgress } = checked(agreementOptions, options);
  const sheet = await readSheet(options);
  const ratings = ratingsOf(sheet.tables, options);
  checkUsable(ratings);
  const groups = by === undefined ? [] : groupsOf(sheet, by);
  const total = resamples * (groups.length + 1);
  // Each group starts from the seed, so that its intervals are those that `where` would give.
  const measured = (rows: readonly number[], earlier: number): Promise<Measures> =>
    measure(ratings, rows, {
      random: seeded(seed),
      resamples,
      confidence,
      signal,
      onProgress: (done) => onProgress?.({ done: earlier * resamples + done, total }),
    });
  const overall = await measured([...sheet.tables[0].rows.keys()], 0);
  const parts = [];
  for (const { group, rows } of groups) parts.push({ group, ...(await measured(rows, parts.length + 1)) });
  return {
    format: 1,
    kind: ratings.kind,
    a,
    b,
    ...overall,
    bootstrap: { resamples, confidence, seed },
    unmatched: sheet.unmatched,
    groups: by === undefined ? undefined : parts,
    notes: [...sheet.notes, ...remarks(ratings, overall)],
  };
}

function checkUsable({ kind, a, b, swapped }: Ratings): void {
  for (const { table, name, spelled, values } of [a, b, ...(swapped ? [swapped] : [])]) {
    if (values.some((value) => !Number.isNaN(value))) continue;
    const at = spelled.findIndex((text) => text !== undefined);
    if (at < 0) throw new InputError(`${table.name}: column ${shown(name)} has no value in any row`);
    const wanted = { scores: "a number", categories: "in --order", pairwise: "a verdict (1, 2, A, B or tie)" }[kind];
    throw new InputError(
      `${placeOf(table, table.rows[at], name)}: neither ${shown(spelled[at])} nor any other value is ${wanted}`,
    );
  }
  if (a.values.every((value, row) => Number.isNaN(value) || Number.isNaN(b.values[row]))) {
    throw new InputError(`${a.table.name}: no row has a value in both ${shown(a.name)} and ${shown(b.name)}`);
  }
}

function groupsOf({ tables }: Sheet, by: string): { group: string | null; rows: number[] }[] {
  const groups = new Map<string | undefined, { group: string | null; rows: number[] }>();
  for (const [row, label] of labels(tableWith(tables, by), by).entries()) {
    const key = label && folded(label);
    if (!groups.has(key)) groups.set(key, { group: label ?? null, rows: [] });
    groups.get(key)?.rows.push(row);
  }
  return [...groups.values()];
}

function remarks({ kind, a, b, ordered }: Ratings, { n, intervals }: Measures): string[] {
  const notes: string[] = [];
  const [first, second] = [a, b].map(({ values }) => new Set(values.filter((value) => !Number.isNaN(value))));
  if (first.size === 1) notes.push(`${shown(a.name)} has the same value in every row`);
  if (second.size === 1) notes.push(`${shown(b.name)} has the same value in every row`);
  if (kind === "categories" && ![...first].some((value) => second.has(value))) {
    notes.push("the two columns share no category; are they spelled alike?");
  }
  if (!ordered) notes.push("quadratic kappa needs the categories' order; give it with --order");
  if (n < FEW_ROWS && Object.keys(intervals).length > 0)
    notes.push(`with under ${FEW_ROWS} rows, bootstrap intervals tend to be too narrow`);
  return notes;
}
