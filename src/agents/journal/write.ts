import { appendFileSync, closeSync, existsSync, mkdirSync, openSync, realpathSync, truncateSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError } from "../../core/errors.js";
import type { AnyExchange } from "../protocols/protocol.js";
import { type Entry, exchangeLine, headerLine } from "./format.js";
import { acquire, lockAddress, type Release } from "./lock.js";
import { fileError, scanJournal } from "./read.js";

export interface JournalOptions {
  readonly path: string;
  /** Go on from the journal at `path`, if there is one. Otherwise there must be none. */
  readonly resume: boolean;
}

export interface JournalWriter {
  /** Synchronous, so that the line is with the system before its answer is used, and survives `kill -9`. */
  append(method: string, exchange: AnyExchange): void;
  close(): void;
}

/** `visit` is given each earlier entry. */
export async function openJournal(
  { path, resume }: JournalOptions,
  fingerprint: string,
  visit: (entry: Entry) => void,
): Promise<JournalWriter> {
  let release: Release | undefined;
  let file: number | undefined;
  const close = (): void => {
    if (file !== undefined) closeSync(file);
    release?.();
  };
  try {
    mkdirSync(dirname(path), { recursive: true });
    release = await acquire(lockAddress(join(realpathSync(dirname(path)), basename(path))));
    if (!release)
      throw new InputError(`${path}: another run is writing this journal; wait for it, or choose another --out`);
    const exists = existsSync(path);
    if (exists && !resume) {
      throw new InputError(`${path}: holds an earlier run; go on with it by --resume, or choose another --out`);
    }
    // Nothing is written until the whole file has proved sound.
    const scan = exists ? await scanJournal(path, visit, fingerprint) : undefined;
    if (scan) truncateSync(path, scan.soundBytes);
    file = openSync(path, exists ? "a" : "ax");
    if (scan?.unterminated) appendFileSync(file, "\n");
    if (scan?.vocabulary === undefined) appendFileSync(file, headerLine(fingerprint));
    return { append: appender(path, file), close };
  } catch (error) {
    close();
    throw fileError(path, "write", error);
  }
}

function appender(path: string, file: number): JournalWriter["append"] {
  let failure: unknown;
  return (method, exchange) => {
    try {
      // A failed write may leave part of a line, which is harmless only while it stays the last.
      if (!failure) appendFileSync(file, exchangeLine(method, exchange));
    } catch (error) {
      failure = fileError(path, "write", error);
    }
    if (failure) throw failure;
  };
}
