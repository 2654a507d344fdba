/** CSV and TSV as spreadsheets save them. csv-parse splits the cells; this finds the delimiter and the header. */
import { InputError } from "../../core/errors.js";
import type { Source } from "../../pddl/index.js";
import { optional } from "../optional.js";
import { folded, type Row, shown, type Table } from "./table.js";

interface Line {
  readonly line: number;
  readonly cells: readonly string[];
}

const DELIMITERS = ["\t", ";", ",", "|"];
/** The header is looked for in this many rows. */
const SAMPLE = 30;
const SUMMARY = /^(?:(?:grand )?totals?|sum|average|mean):?$/i;

const filled = (cells: readonly string[]): string[] => cells.filter((cell) => cell.trim() !== "");

async function split({ name, text }: Source, delimiter: string, sample?: number): Promise<Line[]> {
  const { parse, CsvError } = await optional("csv-parse", () => import("csv-parse/sync"));
  const lines: Line[] = [];
  let next = 1;
  const keep = (cells: string[]): void => {
    if (filled(cells).length > 0) lines.push({ line: next, cells });
    for (const cell of cells) next += cell.includes("\n") ? cell.split("\n").length - 1 : 0;
    next++;
  };
  // A quote may follow padding, as in `a, "b, c"`. A tab is never padding where it is the delimiter.
  const options = {
    delimiter,
    record_delimiter: "\n",
    relax_column_count: true,
    relax_quotes: true,
    ltrim: delimiter !== "\t",
  };
  try {
    parse(text, { ...options, to: sample }).forEach(keep);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    // The rows before the fault tell its line. Counting them as they come would double the time of every read.
    if (error.records) parse(text, { ...options, to: Number(error.records) }).forEach(keep);
    const cause = error.code === "CSV_QUOTE_NOT_CLOSED" ? "a quote opens in this row and never closes" : error.message;
    if (sample === undefined) throw new InputError(`${name}:${next}: ${cause}`);
  }
  return lines;
}

/** The header is the first row that names the most wanted columns, or else the first with two cells. */
function findHeader(lines: readonly Line[], wanted: readonly string[]): { at: number; fit: number } {
  const sample = lines.slice(0, SAMPLE);
  const hits = sample.map(({ cells }) => wanted.filter((name) => cells.map(folded).includes(folded(name))).length);
  const most = Math.max(0, ...hits);
  const at =
    most > 0
      ? hits.indexOf(most)
      : Math.max(
          0,
          sample.findIndex(({ cells }) => filled(cells).length > 1),
        );
  const width = sample[at]?.cells.length ?? 0;
  const regular = sample.filter(({ cells }) => width > 1 && cells.length === width).length;
  return { at, fit: most * (SAMPLE + 1) + regular };
}

async function findDelimiter(source: Source, wanted: readonly string[]): Promise<string> {
  let best = { delimiter: DELIMITERS[0], fit: 0 };
  for (const delimiter of DELIMITERS) {
    const { fit } = findHeader(await split(source, delimiter, SAMPLE), wanted);
    if (fit > best.fit) best = { delimiter, fit };
  }
  return best.delimiter;
}

export async function parseDelimited({ name, text }: Source, wanted: readonly string[]): Promise<Table> {
  const declared = /^"?sep=(.)"?(?=[\r\n])/i.exec(text);
  const source = { name, text: text.slice(declared?.[0].length).replace(/\r\n?/g, "\n") };
  const delimiter = declared?.[1] ?? (await findDelimiter(source, wanted));
  const lines = await split(source, delimiter);
  if (lines.length === 0) throw new InputError(`${name}: the file is empty`);
  const { at } = findHeader(lines, wanted);
  const header = lines[at].cells.map((cell) => cell.trim());
  const notes = at > 0 ? [`${name}: the header is on line ${lines[at].line}; what stands above it was skipped`] : [];
  const repeated = new Set<string>();
  const rows: Row[] = [];
  const heading = filled(header).map(folded);
  for (const entry of lines.slice(at + 1)) {
    const { line, cells } = entry;
    const content = filled(cells);
    if (content.length === heading.length && content.every((cell, index) => folded(cell) === heading[index])) {
      notes.push(`${name}:${line}: skipped a repeat of the header`);
    } else if (entry === lines.at(-1) && isSummary(entry, rows, header)) {
      notes.push(`${name}:${line}: skipped the summary row ${shown(content[0])}`);
    } else if (filled(cells.slice(header.length)).length > 0) {
      const fix = `put quotes around a value that holds ${shown(delimiter)}`;
      throw new InputError(`${name}:${line}: ${cells.length} cells, but the header has ${header.length}; ${fix}`);
    } else rows.push({ line, fields: fieldsOf(header, cells, repeated) });
  }
  return { name, columns: [...new Set(filled(header))], rows, repeated, delimiter, notes };
}

/** A last row that has "Total" or the like and then figures, unless that word is a value of its column elsewhere. */
function isSummary({ cells }: Line, rows: readonly Row[], header: readonly string[]): boolean {
  const at = cells.findIndex((cell) => cell.trim() !== "");
  const figures = cells.slice(at + 1).every((cell) => !/\p{L}{2}/u.test(cell));
  return SUMMARY.test(cells[at].trim()) && figures && !rows.some(({ fields }) => fields[header[at]] === cells[at]);
}

function fieldsOf(header: readonly string[], cells: readonly string[], repeated: Set<string>): Row["fields"] {
  const fields: Record<string, string | undefined> = Object.create(null);
  for (const [index, name] of header.entries()) {
    if (name in fields && fields[name] !== cells[index]) repeated.add(name);
    fields[name] = cells[index];
  }
  return fields;
}
