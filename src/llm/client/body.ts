/** What is sent for a request: the command's defaults, then the user's options, then `--param`. */
import { hashOf } from "../hash.js";
import { REASONING_TOKENS } from "./options.js";
import type { ClientSettings } from "./settings.js";
import type { Body, EmbeddingRequest, Request, Sampling } from "./types.js";

export interface Call {
  readonly path: "/chat/completions" | "/embeddings";
  readonly model: string;
  readonly body: Body;
  /** Fields that some servers need and others refuse. They are no part of the key. */
  readonly hints: Body;
  /** Its name in the journal. How it is made must never change, or stored replies would be paid for again. */
  readonly key: string;
  /** All the text that the model is to read. */
  readonly prompt: string;
  readonly subject?: string;
  readonly keepTopAt?: RegExp;
}

/** Without these, vLLM closes a reply that we began, and starts another. */
const CONTINUE = { add_generation_prompt: false, continue_final_message: true };
const CONTENT = ["model", "messages", "input"];

function withParameters(fields: Body, { parameters }: ClientSettings): Body {
  const all = Object.entries({ ...fields, ...parameters }).filter(([, value]) => value !== undefined && value !== null);
  return Object.fromEntries(all.sort(([a], [b]) => (a < b ? -1 : 1)));
}

function samplingFields(defaults: Partial<Sampling>, { reasoning, temperature, maxTokens }: ClientSettings): Body {
  return reasoning
    ? { temperature, max_completion_tokens: maxTokens ?? REASONING_TOKENS }
    : { temperature: temperature ?? defaults.temperature ?? 0, max_tokens: maxTokens ?? defaults.maxTokens };
}

/** What is sent for a request with these defaults. A setting that is not sent is NaN, and so null in JSON. */
export function samplingOf(defaults: Sampling, settings: ClientSettings): Sampling {
  const sent = withParameters(samplingFields(defaults, settings), settings);
  return { temperature: Number(sent.temperature), maxTokens: Number(sent.max_completion_tokens ?? sent.max_tokens) };
}

const keyOf = (...parts: unknown[]): string => hashOf(parts, 64);

export function chatCall(request: Request, settings: ClientSettings): Call {
  const { model, messages, topLogprobs, sample = 0, subject, keepTopAt } = request;
  const logprobs = topLogprobs === undefined ? {} : { logprobs: true, top_logprobs: topLogprobs };
  const body = withParameters({ model, messages, ...samplingFields(request, settings), ...logprobs }, settings);
  const hints = messages.at(-1)?.role === "assistant" ? Object.entries(CONTINUE) : [];
  return {
    path: "/chat/completions",
    model,
    body,
    hints: Object.fromEntries(hints.filter(([name]) => !Object.hasOwn(settings.parameters, name))),
    key: keyOf(settings.url, body, sample, keepTopAt?.source),
    prompt: messages.map(({ content }) => content).join("\n"),
    subject,
    keepTopAt,
  };
}

export function embeddingCall({ model, input }: EmbeddingRequest, settings: ClientSettings): Call {
  const body = withParameters({ model, input, encoding_format: "float" }, settings);
  return { path: "/embeddings", model, body, hints: {}, key: keyOf(settings.url, body), prompt: input };
}

/** All but the model and what it is to read. */
export const parametersIn = (body: Body): Body =>
  Object.fromEntries(Object.entries(body).filter(([name]) => !CONTENT.includes(name)));
