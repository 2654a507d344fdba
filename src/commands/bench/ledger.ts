/** `jobs.jsonl`: a header that names the sweep, then a row for each job as it ends. A job's last row counts. */
import { appendFileSync, existsSync, mkdirSync, readFileSync, realpathSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { acquire, lockAddress } from "../../agents/journal/lock.js";
import { InputError } from "../../core/errors.js";
import { checked } from "../../folder/read-json.js";
import { writeFiles } from "../../folder/write.js";
import { failToRead } from "../../pddl/source.js";
import { BENCH_FORMAT, type Header, headerSchema, type Row, rowSchema } from "../../report/bench/results.js";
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

export function readLedger(folder: string): Recorded & { readonly soundBytes: number } {
  const path = join(folder, BENCH_FILES.ledger);
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    failToRead(path, error);
  }
  // A kill may leave part of a last line. Its job is run again.
  const soundBytes = bytes.lastIndexOf("\n") + 1;
  const lines = new TextDecoder().decode(bytes.subarray(0, soundBytes)).split("\n");
  const [first, ...rest] = lines.flatMap((line, at) => (line.trim() ? [parsed(line, `${path}:${at + 1}`)] : []));
  if (!first) throw new InputError(`${path}: has no header, so it is not the record of a sweep`);
  const { format } = Object(first.value);
  if (typeof format === "number" && format > BENCH_FORMAT)
    throw new InputError(`${path}: has format ${format}, and this Assay reads format ${BENCH_FORMAT}; upgrade it`);
  const header = checked(headerSchema, first.value, first.place);
  const rows = rest.map(({ value, place }) => checked(rowSchema, value, place));
  return { header, rows: new Map(rows.map((row) => [keyOf(row), row])), soundBytes };
}

function parsed(line: string, place: string): { value: unknown; place: string } {
  try {
    return { value: JSON.parse(line), place };
  } catch {
    throw new InputError(
      `${place}: not valid JSON. If the line is a job's, delete it, and --resume runs the job again`,
    );
  }
}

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
      writing(folder, () => truncateSync(path, earlier.soundBytes));
      earlier.rows.forEach(keep);
    } else {
      const taken = Object.values(BENCH_FILES).find((name) => existsSync(join(folder, name)));
      if (taken) throw new InputError(`${join(folder, taken)}: would be overwritten; choose another --out`);
      await writeFiles(folder, { [BENCH_FILES.ledger]: `${JSON.stringify(header)}\n` });
    }
  } catch (error) {
    close();
    throw error;
  }
  const add = (row: Row): void => {
    writing(folder, () => appendFileSync(path, `${JSON.stringify(row)}\n`));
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
