/** `requests.jsonl`: a versioned header, then each request with its reply, written as it arrives. */
import { appendFileSync, closeSync, createReadStream, openSync, realpathSync, truncateSync } from "node:fs";
import { z } from "zod";
import { acquire, lockAddress } from "../../agents/journal/lock.js";
import { fileError } from "../../agents/journal/read.js";
import { LineSplitter } from "../../agents/lines.js";
import { InputError } from "../../core/errors.js";
import { parseRecord } from "../../core/json.js";
import type { Reply } from "./types.js";

const HEADER = { journal: "assay-llm", format: 1 };
const HEADER_LINE = `${JSON.stringify(HEADER)}\n`;

const token = z.object({ text: z.string(), top: z.array(z.tuple([z.string(), z.number()])) });
const entry = z.object({
  key: z.string(),
  reply: z.object({
    text: z.string(),
    truncated: z.boolean(),
    withheld: z.boolean().optional(),
    tokens: z.array(token).optional(),
    inputTokens: z.number(),
    outputTokens: z.number(),
  }),
});

export interface Journal {
  get(key: string): Reply | undefined;
  /** Synchronous, so that a reply that was used survives `kill -9`. */
  add(key: string, request: unknown, reply: Reply): void;
  close(): void;
}

export async function openJournal(path: string): Promise<Journal> {
  const undo: (() => void)[] = [];
  const close = (): void => {
    for (const step of undo.splice(0)) step();
  };
  try {
    const file = openSync(path, "a");
    undo.push(() => closeSync(file));
    const release = await acquire(lockAddress(realpathSync(path)));
    if (!release) throw new InputError(`${path}: another run is writing this journal; wait, or choose another --out`);
    undo.push(release);
    const { replies, soundBytes, ending } = await scan(path);
    truncateSync(path, soundBytes);
    appendFileSync(file, ending);
    let failure: unknown;
    const add: Journal["add"] = (key, request, reply) => {
      try {
        // A failed write may leave part of a line, which is harmless only while it stays the last.
        if (!failure) appendFileSync(file, `${JSON.stringify({ key, request, reply })}\n`);
      } catch (error) {
        failure = fileError(path, "write", error);
      }
      if (failure) throw failure;
      replies.set(key, reply);
    };
    return { get: (key) => replies.get(key), add, close };
  } catch (error) {
    close();
    throw fileError(path, "write", error);
  }
}

/** The file is whole once it is cut to `soundBytes` and given its `ending`. */
async function scan(path: string): Promise<{ replies: Map<string, Reply>; soundBytes: number; ending: string }> {
  const replies = new Map<string, Reply>();
  let number = 0;
  const take = (line: string): void => {
    const record = parseRecord(line.trim());
    if (++number === 1) checkHeader(path, record);
    else if (line.trim() !== "") {
      const { data } = entry.safeParse(record);
      if (!data) throw new InputError(`${path}:${number}: this line is damaged; delete it to ask its request again`);
      replies.set(data.key, data.reply);
    }
  };
  const lines = new LineSplitter();
  const stream = createReadStream(path);
  for await (const chunk of stream) for (const line of lines.push(chunk)) take(line);
  const restBytes = lines.pendingBytes;
  const rest = lines.takeRest();
  const torn = number === 0 ? HEADER_LINE.startsWith(rest) : parseRecord(rest) === undefined;
  if (torn) return { replies, soundBytes: stream.bytesRead - restBytes, ending: number === 0 ? HEADER_LINE : "" };
  take(rest);
  return { replies, soundBytes: stream.bytesRead, ending: "\n" };
}

function checkHeader(path: string, record: Record<string, unknown> | undefined): void {
  if (record?.journal !== HEADER.journal) throw new InputError(`${path}: not a journal of Assay; choose another --out`);
  if (record.format !== HEADER.format) {
    throw new InputError(`${path}: a journal of format ${record.format}, but this version reads ${HEADER.format}`);
  }
}
