/** One table, or two that are joined. Both keep their own rows, in step, so that a message names the right file and line. */
import { InputError } from "../../core/errors.js";
import { didYouMean } from "../../core/suggest.js";
import { folded, labels, placeOf, readTable, shown, type Table } from "../table/index.js";
import type { AgreementOptions } from "./options.js";

export interface Sheet {
  readonly tables: readonly Table[];
  readonly notes: string[];
  /** Rows of either table without a partner. */
  readonly unmatched: number;
}

/** The columns that a name with a `*` stands for, each with the number in the star's place. */
export function starred(table: Table, name: string): { column: string; score: number }[] {
  const [before, after, ...more] = folded(name).split("*");
  if (after === undefined || more.length > 0 || table.columns.includes(name)) return [];
  return table.columns.flatMap((column) => {
    const own = folded(column);
    const middle = own.slice(before.length, own.length - after.length);
    const fits = own.startsWith(before) && own.endsWith(after) && /^-?\d+(\.\d+)?$/.test(middle);
    return fits ? [{ column, score: Number(middle) }] : [];
  });
}

const has = (table: Table, name: string): boolean =>
  table.columns.some((column) => folded(column) === folded(name)) || starred(table, name).length > 0;

/** The first of the tables that has the column. */
export function tableWith(tables: readonly Table[], name: string): Table {
  const found = tables.find((table) => has(table, name));
  if (found) return found;
  const all = [...new Set(tables.flatMap(({ columns }) => columns))];
  const hint = didYouMean(name, all) || `; the columns are ${all.slice(0, 40).join(", ")}`;
  throw new InputError(`${tables.map((table) => table.name).join(" and ")}: no column is named ${shown(name)}${hint}`);
}

function filtered(table: Table, where: NonNullable<AgreementOptions["where"]>): Table {
  let { rows } = table;
  for (const column of new Set(where.map(([name]) => name).filter((name) => has(table, name)))) {
    const wanted = where.filter(([name]) => name === column).map(([, value]) => value);
    const accepted = new Set(wanted.map(folded));
    const values = labels({ ...table, rows }, column).map((value = "") => value);
    rows = rows.filter((_, index) => accepted.has(folded(values[index])));
    if (rows.length > 0) continue;
    const seen = [...new Set(values)].slice(0, 10).map(shown).join(", ");
    throw new InputError(
      `${table.name}: no row has ${wanted.map(shown).join(" or ")} in ${shown(column)}; found ${seen}`,
    );
  }
  return { ...table, rows };
}

function keysOf(table: Table, on: readonly string[]): (string | undefined)[] {
  const columns = on.map((name) => labels(table, name));
  return table.rows.map((_, row) =>
    columns.some((column) => column[row] === undefined)
      ? undefined
      : JSON.stringify(columns.map((column) => column[row])),
  );
}

function joined(left: Table, right: Table, on: readonly string[]): Sheet {
  const partner = new Map<string | undefined, number>();
  for (const [index, key] of keysOf(right, on).entries()) {
    const earlier = partner.get(key);
    if (earlier !== undefined) {
      const cause = `${key?.slice(1, -1)} is also on line ${right.rows[earlier].line}`;
      const fix = "a row must have one partner: add a column to --on, narrow with --where, or exchange the files";
      throw new InputError(`${placeOf(right, right.rows[index], on.join())}: ${cause}; ${fix}`);
    }
    if (key !== undefined) partner.set(key, index);
  }
  const partners = keysOf(left, on).map((key) => partner.get(key));
  const found = partners.filter((index) => index !== undefined);
  if (found.length === 0) throw new InputError(`${left.name} and ${right.name} share no value of ${shown(on.join())}`);
  const used = new Set(found);
  const lonely = [
    { ...left, rows: left.rows.filter((_, index) => partners[index] === undefined) },
    { ...right, rows: right.rows.filter((_, index) => !used.has(index)) },
  ].filter(({ rows }) => rows.length > 0);
  const notes = lonely.map(
    ({ name, rows }) =>
      `${name}: left out ${rows.length} without a partner in the other file, the first on line ${rows[0].line}`,
  );
  return {
    tables: [
      { ...left, rows: left.rows.filter((_, index) => partners[index] !== undefined) },
      { ...right, rows: found.map((index) => right.rows[index]) },
    ],
    notes: [...left.notes, ...right.notes, ...notes],
    unmatched: lonely.reduce((total, { rows }) => total + rows.length, 0),
  };
}

export async function readSheet({ file, a, b, join, where = [] }: AgreementOptions): Promise<Sheet> {
  const wanted = [a, b, ...(join?.on ?? [])];
  const whole = [await readTable(file, wanted), ...(join ? [await readTable(join.file, wanted)] : [])];
  for (const [column] of where) tableWith(whole, column);
  const [left, right] = whole.map((table) => filtered(table, where));
  return join ? joined(left, right, join.on) : { tables: [left], notes: [...left.notes], unmatched: 0 };
}
