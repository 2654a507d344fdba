/** A person who answers at the terminal. When the stream takes up stdin, the terminal is opened by itself. */
import { openSync } from "node:fs";
import { createInterface } from "node:readline";
import { ReadStream } from "node:tty";
import type { Expert, ExpertReply } from "../commands/track/options.js";
import { InputError } from "../core/errors.js";
import { note } from "./terminal.js";

const PROMPT = "  [y]es, [n]o, [d]on't know, or [s]top asking: ";
const REPLIES: readonly [RegExp, ExpertReply][] = [
  [/^(y|yes)$/, "yes"],
  [/^(n|no)$/, "no"],
  [/^(\?|d|(i )?(don'?t|do not) know|dunno|unknown|not sure)$/, "unknown"],
  [/^(s|stop|stop asking|q|quit)$/, "stop"],
];

export function person(streamOnStdin: boolean): { readonly ask: Expert; close(): void } {
  const input = streamOnStdin ? terminal() : process.stdin;
  const reader = createInterface({ input, terminal: false });
  const lines = reader[Symbol.asyncIterator]();
  const close = (): void => reader.close();
  let last: string | undefined;
  const ask: Expert = async ({ text }, { signal }) => {
    note(text === last ? `To be sure: ${text}` : text);
    last = text;
    signal?.addEventListener("abort", close);
    try {
      for (;;) {
        process.stderr.write(PROMPT);
        const { done, value } = await lines.next();
        if (done || !input.isTTY) process.stderr.write("\n");
        signal?.throwIfAborted();
        if (done) return "stop";
        const typed = value
          .trim()
          .toLowerCase()
          .replaceAll("’", "'")
          .replace(/[.!]+$/, "");
        const reply = REPLIES.find(([pattern]) => pattern.test(typed));
        if (reply) return reply[1];
      }
    } finally {
      signal?.removeEventListener("abort", close);
    }
  };
  return {
    ask,
    close(): void {
      close();
      input.destroy();
    },
  };
}

function terminal(): ReadStream {
  if (process.stdin.isTTY)
    throw new InputError("the terminal cannot give both the observations and the answers; pipe the stream in");
  try {
    return new ReadStream(openSync(process.platform === "win32" ? "\\\\.\\CONIN$" : "/dev/tty", "r"));
  } catch {
    throw new InputError("--interactive needs a terminal for the answers, since the observations come from stdin");
  }
}
