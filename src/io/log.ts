/**
 * Append-only JSON Lines files, which keep the queries, beliefs, sweeps, requests and grades. A line is written before
 * what it says is used, so `kill -9` can cost at most a torn last line. Readers leave that out, and writers cut it off.
 */

import { appendFileSync, closeSync, existsSync, openSync, readSync, truncateSync } from "node:fs";
import { dirname } from "node:path";
import type { z } from "zod";
import { Fault, InputError } from "../core/errors.js";
import { parseRecord } from "../core/json.js";
import { clipped, printable } from "../core/text.js";
import { misfit, tooNew } from "../formats/check.js";
import type { LogFormat } from "../formats/fields.js";
import { fileError, makeFolder } from "./files.js";
import { LineSplitter } from "./lines.js";
import { lock, type Release } from "./lock.js";

/** Either method may throw a `Fault`, which gains the file and the line. */
export interface Visitor<Header, Entry> {
  onHeader?(header: Header): void;
  onEntry(entry: Entry): void;
}

export interface Scan<Header> {
  /** Undefined if the writer was killed before it had written one. */
  readonly header?: Header;
  /** The size of the file without a torn last line. */
  readonly soundBytes: number;
  /** The last line is whole but for its line feed. */
  readonly unterminated: boolean;
}

export interface LogOptions<Header, Entry> extends Visitor<Header, Entry> {
  /** For a new file. */
  readonly header: Header;
  /** Go on from the file, if there is one. Otherwise there must be none. */
  readonly resume: boolean;
  /** What messages call the work that writes the file. By default a "run". */
  readonly writer?: string;
  /** Wait until each line is on the disk, so that it survives a power cut too. */
  readonly flush?: boolean;
}

export interface Log<Entry> {
  /** Synchronous, so that the line is with the system when this returns. */
  append(entry: Entry): void;
  close(): void;
}

export const lineOf = (value: unknown): string => `${JSON.stringify(value)}\n`;

/** Reads a line at a time, so the size of the file is no limit. Blank lines, CRLF and a byte order mark are passed over. */
export function readLog<Header, Entry>(
  path: string,
  format: LogFormat<Header, Entry>,
  visitor: Visitor<Header, Entry>,
): Scan<Header> {
  let header: Header | undefined;
  let [lineNumber, bytes] = [0, 0];
  const take = (text: string): void => {
    lineNumber++;
    if (text === "") return;
    const line = parseRecord(text);
    if (header === undefined) {
      const newer = tooNew(line, format.version);
      if (newer) throw new Fault(`the ${format.name} ${newer}`);
      header = fitted(format.header, line, format.badHeader);
      visitor.onHeader?.(header);
    } else visitor.onEntry(fitted(format.entry, line, format.badEntry));
  };
  try {
    const lines = new LineSplitter();
    for (const chunk of chunksOf(path)) {
      bytes += chunk.length;
      for (const line of lines.push(chunk)) take(line.trim());
    }
    const restBytes = lines.pendingBytes;
    const rest = lines.takeRest().trim();
    // Some other file of one line is not ours to repair.
    const foreign = header === undefined && !format.start.startsWith(rest.slice(0, format.start.length));
    const unterminated = foreign || parseRecord(rest) !== undefined;
    if (unterminated) take(rest);
    return { header, soundBytes: bytes - (unterminated ? 0 : restBytes), unterminated };
  } catch (error) {
    if (!(error instanceof Fault)) throw fileError(path, "read this file", error);
    throw new InputError(`${path}:${lineNumber}: ${clipped(printable(error.message), 600)}`);
  }
}

/** Locks the file, visits what it holds, and mends its end. Nothing is written unless all of it is sound. */
export async function openLog<Header, Entry>(
  path: string,
  format: LogFormat<Header, Entry>,
  options: LogOptions<Header, Entry>,
): Promise<Log<Entry>> {
  const { writer = "run", flush } = options;
  let release: Release | undefined;
  let file: number | undefined;
  let failure: unknown;
  const write = (text: string): void => {
    try {
      // A failed write may leave part of a line, which is harmless only while it stays the last.
      if (!failure) appendFileSync(file as number, text, { flush });
    } catch (error) {
      failure = fileError(path, "write this file", error);
    }
    if (failure) throw failure;
  };
  const close = (): void => {
    if (file !== undefined) closeSync(file);
    release?.();
    file = release = undefined;
  };
  try {
    makeFolder(dirname(path));
    release = await lock(path);
    if (!release)
      throw new InputError(`${path}: another ${writer} is writing this file; wait for it, or choose another --out`);
    const exists = existsSync(path);
    if (exists && !options.resume)
      throw new InputError(`${path}: holds an earlier ${writer}; add --resume to go on, or choose another --out`);
    const scan = exists ? readLog(path, format, options) : undefined;
    if (scan) truncateSync(path, scan.soundBytes);
    file = openSync(path, exists ? "a" : "ax");
    if (scan?.unterminated) write("\n");
    if (scan?.header === undefined) write(lineOf(options.header));
    return { append: (entry) => write(lineOf(entry)), close };
  } catch (error) {
    close();
    throw fileError(path, "write this file", error);
  }
}

function fitted<T>(schema: z.ZodType<T>, line: Record<string, unknown> | undefined, say: LogFormat["badEntry"]): T {
  if (!line) throw new Fault(say("not valid JSON, or not an object"));
  const result = schema.safeParse(line);
  if (result.success) return result.data;
  throw new Fault(say(misfit(result.error), line));
}

function* chunksOf(path: string): Generator<Buffer> {
  const file = openSync(path, "r");
  try {
    for (;;) {
      const chunk = Buffer.allocUnsafe(1 << 20);
      const size = readSync(file, chunk);
      if (size === 0) return;
      yield chunk.subarray(0, size);
    }
  } finally {
    closeSync(file);
  }
}
