import { AgentError } from "../../core/errors.js";
import { clipped, printable } from "../../core/text.js";

export const MAX_ANSWER_BYTES = 64 * 1024 * 1024;
export const TOO_LARGE = `the agent's answer is larger than the limit of ${MAX_ANSWER_BYTES / 1024 / 1024} MiB`;

/** Each takes far more time and memory to parse than its two bytes suggest. A sound answer meets the other limit first. */
const MAX_LISTS = 8_000_000;
export const TOO_MANY = `the agent's answer has more than the limit of ${MAX_LISTS.toLocaleString("en")} lists and objects`;

export function hasTooManyLists(text: string): boolean {
  if (text.length <= MAX_LISTS) return false;
  const opening = /[[{]/g;
  for (let count = 0; count <= MAX_LISTS; count++) if (!opening.test(text)) return false;
  return true;
}

/** A result that nobody has checked yet, or the agent's words for refusing, to which a system adds its state. */
export type Reply = { readonly result: unknown } | { readonly refusal: string; readonly reset?: unknown };

/** One running copy of an agent. It takes one call at a time, and is closed after any failure but `Busy`. */
export interface Connection {
  /** `signal` says that the caller has stopped waiting. */
  call(method: string, params: object, signal: AbortSignal): Promise<Reply>;
  /** The end of what the agent has logged, under a heading, or "". */
  log?(): string;
  close(): Promise<void>;
}

/** Takes the secrets out of something that an agent said. */
export type Conceal = (text: string) => string;

/** How to start one replica, any number of times. */
export interface Connector {
  connect(): Connection;
  readonly conceal?: Conceal;
}

/** The replica died, hung or cannot be reached, so another may do better. Other failures would only recur. */
export class ReplicaDown extends AgentError {}

/** The agent does not have the method that was called. */
export class Unsupported extends AgentError {}

/** The replica asks to be tried again later. */
export class Busy extends AgentError {
  constructor(
    message: string,
    /** Whether the agent is known not to have acted on the query. */
    readonly untouched: boolean,
    readonly retryAfterSeconds?: number,
  ) {
    super(message);
  }
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes start with the escape character
const COLOUR = /\u001b\[[0-9;]*m/g;
/** Of a longer text only the ends are looked at. They are longer than any secret, since servers limit their headers. */
const MOST_EXAMINED = 2 ** 18;

/** What a program wrote, without its colours and with other controls spelled out. */
export function plain(text: string): string {
  return printable(text.replace(COLOUR, ""));
}

/** An agent's words, fit for a message. Secrets go before clipping, which could leave half of one. */
export function quoted(text: string, conceal?: Conceal, limit = 600): string {
  const fit = (part: string): string => (conceal ? conceal(plain(part)) : plain(part));
  if (text.length <= 2 * MOST_EXAMINED) return clipped(fit(text), limit);
  const ends = fit(text.slice(0, MOST_EXAMINED)) + fit(text.slice(-MOST_EXAMINED));
  return clipped(ends, limit, text.length - 2 * MOST_EXAMINED);
}

/** The last lines of an agent's log. */
export class LogTail {
  private text = "";

  constructor(private readonly heading: string) {}

  add(text: string): void {
    this.text = (this.text + text).slice(-4000);
  }

  toString(): string {
    const text = plain(this.text).trimEnd();
    const lines = text.split("\n").slice(-20);
    return text ? `\n${this.heading}\n${lines.map((line) => `  ${line}`).join("\n")}` : "";
  }
}

/** Waits for `promise` to settle, but no longer than `milliseconds`. */
export function within(milliseconds: number, promise: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      clearTimeout(timer);
      resolve();
    };
    const timer = setTimeout(done, milliseconds);
    promise.then(done, done);
  });
}

/** How long an agent has to end by itself: hardly at all in the middle of a query, where it may hang. */
export function graceMilliseconds(answering: boolean): number {
  return answering ? 250 : 2000;
}
