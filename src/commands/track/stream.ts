/** The lines of a stream of observations, each as soon as it has arrived. */
import { accessSync, constants, createReadStream, openSync, statSync } from "node:fs";
import { Socket } from "node:net";
import { addAbortSignal, Readable } from "node:stream";
import { InputError } from "../../core/errors.js";
import { LineSplitter } from "../../io/lines.js";
import { failToRead, type Source } from "../../pddl/source.js";
import { LIMITS } from "../../traces/limits.js";
import type { TrackOptions } from "./options.js";

type Stream = TrackOptions["observations"];

const COMMENT = /^([;#]|\/\/)/;

export function nameOf(stream: Stream): string {
  return typeof stream !== "string" ? "observations" : stream === "-" ? "stdin" : stream;
}

/** Fails on a path that cannot be read, before any folder is made for it. */
export function checkReadable(stream: Stream): void {
  if (typeof stream !== "string" || stream === "-") return;
  try {
    accessSync(stream, constants.R_OK);
  } catch (error) {
    failToRead(stream, error);
  }
  if (statSync(stream).isDirectory()) failToRead(stream, { code: "EISDIR" });
}

/** Leaves out blank lines and comments. */
export async function* linesOf(stream: Stream, signal?: AbortSignal): AsyncGenerator<Source> {
  const [name, splitter] = [nameOf(stream), new LineSplitter()];
  let line = 0;
  const sources = function* (texts: readonly string[]): Generator<Source> {
    for (const text of texts.map((one) => one.trim())) {
      line++;
      if (text !== "" && !COMMENT.test(text)) yield { name, text, origin: { line, column: 1 } };
    }
  };
  try {
    const input = open(stream);
    for await (const chunk of signal ? addAbortSignal(signal, input) : input) {
      yield* sources(splitter.push(Buffer.from(chunk)));
      if (splitter.pendingBytes > LIMITS.megabytes * 2 ** 20)
        throw new InputError(`${name}:${line + 1}: this line is longer than the limit of ${LIMITS.megabytes} MB`);
    }
  } catch (error) {
    signal?.throwIfAborted();
    failToRead(name, error);
  }
  yield* sources([splitter.takeRest()]);
}

function open(stream: Stream): Readable {
  if (typeof stream !== "string") return Readable.from(asText(stream), { highWaterMark: 0 });
  if (stream === "-") return process.stdin;
  // A file stream would wait for a pipe in a thread that Ctrl-C cannot end.
  if (!statSync(stream).isFIFO()) return createReadStream(stream);
  return new Socket({ fd: openSync(stream, constants.O_RDONLY | constants.O_NONBLOCK), writable: false });
}

async function* asText(values: Exclude<Stream, string>): AsyncGenerator<string> {
  for await (const value of values) yield `${JSON.stringify(value)}\n`;
}
