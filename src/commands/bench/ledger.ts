/** The rows of a sweep so far, kept in `jobs.jsonl`. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../core/errors.js";
import { type Header, LEDGER, type Row } from "../../formats/sweep.js";
import { openLog, readLog } from "../../io/log.js";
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
  const rows = new Map<string, Row>();
  const { header } = readLog(path, LEDGER, { onEntry: (row) => rows.set(keyOf(row), row) });
  if (!header) throw new InputError(`${path}: has no header, so it is not the record of a sweep`);
  return { header, rows };
}

/** Without a folder, the rows are only kept in memory. */
export async function openLedger(header: Header, folder: string | undefined, resume: boolean): Promise<Ledger> {
  const rows = new Map<string, Row>();
  const keep = (row: Row): void => void rows.set(keyOf(row), row);
  if (folder === undefined) return { header, rows, add: keep, close() {} };
  const path = join(folder, BENCH_FILES.ledger);
  const taken = !existsSync(path) && Object.values(BENCH_FILES).find((name) => existsSync(join(folder, name)));
  if (taken) throw new InputError(`${join(folder, taken)}: would be overwritten; choose another --out`);
  const onHeader = (earlier: Header): void => checkSame(folder, earlier, header);
  const { append, close } = await openLog(path, LEDGER, { header, resume, writer: "sweep", onHeader, onEntry: keep });
  const add = (row: Row): void => {
    append(row);
    keep(row);
  };
  return { header, rows, add, close };
}

function checkSame(folder: string, there: Header, here: Header): void {
  const [was, now] = [there, here].map(({ shard }) => `${shard.index}/${shard.count}`);
  const why = difference(there.sweep, here.sweep) ?? (was === now ? undefined : `its --shard is ${was}, not ${now}`);
  if (why) throw new InputError(`${folder}: holds another sweep: ${why}. Run it as before, or choose another --out`);
}
