import type { Given } from "../../core/options.js";
import type { Reply, Token } from "../../formats/llm/requests.js";
import type { clientOptions } from "./options.js";

export interface ClientOptions extends Given<typeof clientOptions> {
  readonly signal?: AbortSignal;
  readonly onProgress?: (usage: Usage) => void;
}

export interface Message {
  readonly role: "system" | "user" | "assistant";
  readonly content: string;
}

export interface Request {
  readonly model: string;
  readonly messages: readonly Message[];
  /** By default 0. */
  readonly temperature?: number;
  readonly maxTokens?: number;
  /** Asks for this many likeliest tokens at each position. */
  readonly topLogprobs?: number;
  /** Keeps them only at tokens that match, since they are most of a reply's size. */
  readonly keepTopAt?: RegExp;
  /** Requests that are alike share one reply. Repeats that should not are given different numbers. */
  readonly sample?: number;
}

export type { Reply, Token };

export interface Failure {
  readonly ok: false;
  /** `failed`: no reply came. `unparsable`: one came and says nothing usable. `unasked`: the budget was spent. */
  readonly kind: "failed" | "unparsable" | "unasked";
  readonly cause: string;
  /** What an unparsable reply said. */
  readonly text?: string;
}

export type Outcome<T> = { readonly ok: true; readonly value: T; readonly text: string } | Failure;

/** A parser throws this to give a cause. It may also return `undefined`. */
export class Unparsable extends Error {}

export interface Usage {
  /** Sent in this run, retries included. */
  requests: number;
  /** Answered by the journal, or by a like request. */
  reused: number;
  failed: number;
  unparsable: number;
  unasked: number;
  /** Paid for in this run, as the server counts them. */
  inputTokens: number;
  outputTokens: number;
  /** The first few causes of failed and unparsable replies, with how often each came. */
  causes: { readonly kind: Failure["kind"]; readonly cause: string; count: number; readonly example?: string }[];
}

export interface Client {
  /** Rejects only if the run cannot go on: it was aborted, or the server is gone or refuses the key. */
  ask<T>(request: Request, parse: (reply: Reply) => T | undefined): Promise<Outcome<T>>;
  /** Works on a few items at a time, so that a spent budget leaves whole results and not many halves. */
  map<Item, Result>(items: readonly Item[], work: (item: Item, index: number) => Promise<Result>): Promise<Result[]>;
  /** The counts so far. */
  usage(): Usage;
}
