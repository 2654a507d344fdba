import { createReadStream } from "node:fs";
import { AtomTable } from "../../core/atom-table.js";
import { InputError } from "../../core/errors.js";
import { parseRecord } from "../../core/json.js";
import type { Exchange, Inquiry } from "../exchange.js";
import { LineSplitter } from "../lines.js";
import { DISCOVERY } from "../protocols/discovery.js";
import { EXECUTE } from "../protocols/execute.js";
import type { AnyExchange, AnyRequest, Protocol } from "../protocols/protocol.js";
import { quoted } from "../transports/connection.js";
import { Fault } from "../validate.js";
import { damaged, type Entry, HEADER_START, parseEntry, parseHeader } from "./format.js";

export interface Journal<Told = Exchange> {
  /** The fingerprint of the vocabulary. Undefined if the run was killed before it had written its header. */
  readonly vocabulary?: string;
  /** By rising id. */
  readonly exchanges: readonly Told[];
}

/** What a writer needs to repair a journal's end. */
export interface Scan extends Pick<Journal, "vocabulary"> {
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
export function readJournal(path: string): Promise<Journal> {
  return readAll(path, EXECUTE);
}

/** Likewise for `demonstrate` and `reach`. Each of the two passes over the other's exchanges. */
export function readDiscoveryJournal(path: string): Promise<Journal<Inquiry>> {
  return readAll(path, DISCOVERY);
}

async function readAll<Asked extends AnyRequest, Told extends Asked & AnyExchange>(
  path: string,
  protocol: Protocol<Asked, Told>,
): Promise<Journal<Told>> {
  const table = new AtomTable();
  const exchanges: Told[] = [];
  const { vocabulary } = await scanJournal(path, (entry) => {
    if (protocol.methods.includes(entry.method)) exchanges.push(protocol.parse(entry, table));
  });
  return { vocabulary, exchanges: exchanges.sort((a, b) => a.id - b.id) };
}

/** `visit` may throw a `Fault`, which gains the place. To go on from a journal, give the `fingerprint` it must have. */
export async function scanJournal(path: string, visit: (entry: Entry) => void, fingerprint?: string): Promise<Scan> {
  const ids = new Set<number>();
  let vocabulary: string | undefined;
  let lineNumber = 0;
  const take = (text: string): void => {
    if (++lineNumber === 1) {
      vocabulary = parseHeader(parseRecord(text));
      if (fingerprint === undefined || vocabulary === fingerprint) return;
      const cause = "the journal was made with another vocabulary: its types, constants, predicates or actions differ";
      throw new Fault(`${cause}. Resume with the vocabulary of that run, or choose another --out`);
    }
    if (text.trim() === "") return;
    const entry = parseEntry(parseRecord(text));
    if (ids.has(entry.id)) throw damaged(`query ${entry.id} is recorded twice`);
    ids.add(entry.id);
    visit(entry);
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
    return { vocabulary, soundBytes, unterminated };
  } catch (error) {
    if (error instanceof Fault) throw new InputError(`${path}:${lineNumber}: ${quoted(error.message)}`);
    throw fileError(path, "read", error);
  }
}
