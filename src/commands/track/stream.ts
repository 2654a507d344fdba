/** The lines of a stream of observations, each as soon as it has arrived. */
import { accessSync, constants, createReadStream, openSync, statSync } from "node:fs";
import { Socket } from "node:net";
import { addAbortSignal, Readable } from "node:stream";
import { failToRead, type Source } from "../../pddl/source.js";
import { linesIn } from "../../traces/lines.js";
import type { TrackOptions } from "./options.js";

type Stream = TrackOptions["observations"];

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
  try {
    const input = open(stream);
    yield* linesIn(nameOf(stream), signal ? addAbortSignal(signal, input) : input);
  } catch (error) {
    signal?.throwIfAborted();
    failToRead(nameOf(stream), error);
  }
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
