/** `jobs.jsonl`: a header that names the sweep, then a row for each job as it ends. A job's last row counts. */
import { appendFileSync, existsSync, mkdirSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { acquire, lockAddress } from "../../agents/journal/lock.js";
import { InputError } from "../../core/errors.js";
import { checked } from "../../folder/read-json.js";
import { writeFiles } from "../../folder/write.js";
import { BENCH_FORMAT, type Header, headerSchema, type Row, rowSchema } from "../../formats/sweep.js";
import { failToRead } from "../../pddl/source.js";
import { BENCH_FILES } from "./output.js";
import { difference, keyOf } from "./sweep.js";

export interface Recorded {
  readonly header: Header;
  /** By `keyOf`. */
  readonly rows: Map<string, Row>;
}

export interface Ledger extends Recorded {
  /** Synchronous, so that the row survives `kill -9`. */
  add(row: Row): void;
  close(): void;
}

export function readLedger(folder: string): Recorded {
  const path = join(folder, BENCH_FILES.ledger);
  let text: string;
  try {
    text = new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    failToRead(path, error);
  }
  const lines = text.split("\n");
  // A kill may leave part of a last line. Its job is run again.
  if (!isJson(lines[lines.length - 1])) lines.pop();
  const [first, ...rest] = lines.flatMap((line, at) => (line.trim() ? [parsed(line, `${path}:${at + 1}`)] : []));
  if (!first) throw new InputError(`${path}: has no header, so it is not the record of a sweep`);
  const { format } = Object(first.value);
  if (typeof format === "number" && format > BENCH_FORMAT)
    throw new InputError(`${path}: has format ${format}, and this Assay reads format ${BENCH_FORMAT}; upgrade it`);
  const header = checked(headerSchema, first.value, first.place);
  const rows = rest.map(({ value, place }) => checked(rowSchema, value, place));
  return { header, rows: new Map(rows.map((row) => [keyOf(row), row])) };
}

function isJson(line: string): boolean {
  try {
    JSON.parse(line);
    return true;
  } catch {
    return false;
  }
}

function parsed(line: string, place: string): { value: unknown; place: string } {
  if (isJson(line)) return { value: JSON.parse(line), place };
  throw new InputError(`${place}: not valid JSON. If the line is a job's, delete it, and --resume runs the job again`);
}

const lineOf = (value: Header | Row): string => `${JSON.stringify(value)}\n`;

/** Without a folder, the rows are only kept in memory. */
export async function openLedger(header: Header, folder: string | undefined, resume: boolean): Promise<Ledger> {
  const rows = new Map<string, Row>();
  const keep = (row: Row): void => void rows.set(keyOf(row), row);
  if (folder === undefined) return { header, rows, add: keep, close() {} };
  const path = join(folder, BENCH_FILES.ledger);
  writing(folder, () => mkdirSync(folder, { recursive: true }));
  const close = await acquire(lockAddress(join(realpathSync(folder), BENCH_FILES.ledger)));
  if (!close) throw new InputError(`${folder}: another sweep is writing here; wait for it, or choose another --out`);
  try {
    if (existsSync(path)) {
      if (!resume) throw new InputError(`${folder}: holds an earlier sweep; add --resume, or choose another --out`);
      const earlier = readLedger(folder);
      checkSame(folder, earlier.header, header);
      earlier.rows.forEach(keep);
    } else {
      const taken = Object.values(BENCH_FILES).find((name) => existsSync(join(folder, name)));
      if (taken) throw new InputError(`${join(folder, taken)}: would be overwritten; choose another --out`);
    }
    await writeFiles(folder, { [BENCH_FILES.ledger]: [header, ...rows.values()].map(lineOf).join("") });
  } catch (error) {
    close();
    throw error;
  }
  const add = (row: Row): void => {
    writing(folder, () => appendFileSync(path, lineOf(row)));
    keep(row);
  };
  return { header, rows, add, close };
}

function checkSame(folder: string, there: Header, here: Header): void {
  const [was, now] = [there, here].map(({ shard }) => `${shard.index}/${shard.count}`);
  const why = difference(there.sweep, here.sweep) ?? (was === now ? undefined : `its --shard is ${was}, not ${now}`);
  if (why) throw new InputError(`${folder}: holds another sweep: ${why}. Run it as before, or choose another --out`);
}

function writing(folder: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    throw new InputError(`${folder}: cannot write to this folder: ${(error as Error).message}`, { cause: error });
  }
}
