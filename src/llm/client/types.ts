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

/** The fields of a request, as the server gets them. */
export type Body = Readonly<Record<string, unknown>>;

export interface Sampling {
  readonly temperature: number;
  readonly maxTokens: number;
}

/** Its sampling is a default, which the user's options override. Without any, the temperature is 0. */
export interface Request extends Partial<Sampling> {
  readonly model: string;
  /** If the last is the assistant's, the model is to continue it. */
  readonly messages: readonly Message[];
  /** Names the item that it is about, where several requests are about one. */
  readonly subject?: string;
  /** Asks for this many likeliest tokens at each position. */
  readonly topLogprobs?: number;
  /** Keeps them only at tokens that match, since they are most of a reply's size. */
  readonly keepTopAt?: RegExp;
  /** Requests that are alike share one reply. Repeats that should not are given different numbers. */
  readonly sample?: number;
}

export interface EmbeddingRequest {
  readonly model: string;
  readonly input: string;
}

export type { Reply, Token };

export interface Failure {
  readonly ok: false;
  /** `failed`: no reply came. `unparsable`: one came and says nothing usable. `unasked`: the budget was spent. */
  readonly kind: "failed" | "unparsable" | "unasked";
  readonly cause: string;
  /** What an unparsable reply said. */
  readonly text?: string;
  /** The further count of `Usage` that it adds to. */
  readonly detail?: "refused" | "repliesCut";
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
  /** Of the failed, those that the server would refuse again. */
  refused: number;
  /** Of the unparsable, those that ran out of tokens. */
  repliesCut: number;
  /** Replies for which the server seems to have read only part of the prompt. They are used all the same. */
  promptsCut: number;
  /** The fields that were sent besides the model and the prompt: each different set that got a reply. */
  parameters: Body[];
  /** The first few causes of failed and unparsable replies, with how often each came. */
  causes: { readonly kind: Failure["kind"]; readonly cause: string; count: number; readonly example?: string }[];
}

export interface Client {
  /** Requests at a time. */
  readonly concurrency: number;
  /** Rejects only if the run cannot go on: it was aborted, or the server is gone or refuses everything. */
  ask<T>(request: Request, parse: (reply: Reply) => T | undefined): Promise<Outcome<T>>;
  /** Likewise, from the embeddings endpoint. */
  embed(request: EmbeddingRequest): Promise<Outcome<Float32Array>>;
  /** What is sent for a request with these defaults. A setting that is not sent is NaN. */
  sampling(defaults: Sampling): Sampling;
  /** Works on a few items at a time, so that a spent budget leaves whole results and not many halves. */
  map<Item, Result>(items: readonly Item[], work: (item: Item, index: number) => Promise<Result>): Promise<Result[]>;
  /** The counts so far. */
  usage(): Usage;
}
