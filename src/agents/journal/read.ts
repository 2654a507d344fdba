import { createReadStream } from "node:fs";
import { AtomTable } from "../../core/atom-table.js";
import { InputError } from "../../core/errors.js";
import type { Exchange } from "../exchange.js";
import { parseRecord } from "../json.js";
import { LineSplitter } from "../lines.js";
import { quoted } from "../transports/connection.js";
import { Fault, type Validator } from "../validate.js";
import { damaged, HEADER_START, parseExchange, parseHeader } from "./format.js";

export interface Journal {
  /** The fingerprint of the vocabulary. Undefined if the run was killed before it had written its header. */
  readonly vocabulary?: string;
  /** By rising id. */
  readonly exchanges: readonly Exchange[];
}

/** What a journal must fit for a run to go on from it. */
export interface Expectation {
  readonly fingerprint: string;
  readonly validator: Validator;
}

/** A journal, with what a writer needs to repair its end. */
export interface Scan extends Journal {
  /** The size of the file without a torn last line. */
  readonly soundBytes: number;
  /** The last line is whole but for its line feed. */
  readonly unterminated: boolean;
}

/** Turns a failure of the file system into a message about `path`. */
export function fileError(path: string, verb: string, error: unknown): unknown {
  if (!(error instanceof Error && "syscall" in error)) return error;
  return new InputError(`${path}: cannot ${verb} the journal: ${error.message}`, { cause: error });
}

/** Reads a line at a time, so the size of the file is no limit. A torn last line is left out, and left in the file. */
export async function readJournal(path: string): Promise<Journal> {
  const { vocabulary, exchanges } = await scanJournal(path, new AtomTable());
  return { vocabulary, exchanges };
}

export async function scanJournal(path: string, table: AtomTable, expected?: Expectation): Promise<Scan> {
  const exchanges = new Map<number, Exchange>();
  let vocabulary: string | undefined;
  let lineNumber = 0;
  const take = (text: string): void => {
    if (++lineNumber === 1) {
      vocabulary = parseHeader(parseRecord(text));
      if (!expected || vocabulary === expected.fingerprint) return;
      const cause = "the journal was made with another vocabulary: its types, constants, predicates or actions differ";
      throw new Fault(`${cause}. Resume with the vocabulary of that run, or choose another --out`);
    }
    if (text.trim() === "") return;
    const exchange = parseExchange(parseRecord(text), table);
    if (exchanges.has(exchange.id)) throw damaged(`query ${exchange.id} is recorded twice`);
    if (exchange.answer) expected?.validator.answer(exchange.query, exchange.answer);
    exchanges.set(exchange.id, exchange);
  };

  try {
    const lines = new LineSplitter();
    const stream = createReadStream(path, { highWaterMark: 1 << 20 });
    for await (const chunk of stream) for (const line of lines.push(chunk)) take(line);
    const restBytes = lines.pendingBytes;
    const rest = lines.takeRest();
    // Some other file of one line is not ours to repair.
    const foreign = lineNumber === 0 && !HEADER_START.startsWith(rest.slice(0, HEADER_START.length));
    const unterminated = foreign || parseRecord(rest) !== undefined;
    if (unterminated) take(rest);
    const soundBytes = stream.bytesRead - (unterminated ? 0 : restBytes);
    return { vocabulary, exchanges: [...exchanges.values()].sort((a, b) => a.id - b.id), soundBytes, unterminated };
  } catch (error) {
    if (error instanceof Fault) throw new InputError(`${path}:${lineNumber}: ${quoted(error.message)}`);
    throw fileError(path, "read", error);
  }
}
