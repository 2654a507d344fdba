/** One attempt at one request. Retries are the client's, since each counts against the budget. */
import type { ChatCompletionCreateParamsNonStreaming } from "openai/resources/chat/completions";
import { z } from "zod";
import { concealer } from "../../agents/transports/secrets.js";
import { clipped } from "../../core/text.js";
import { optional } from "../optional.js";
import type { ClientSettings } from "./settings.js";
import type { Reply } from "./types.js";

export type Body = Readonly<Record<string, unknown>>;

export interface Fault {
  /** `request`: this one will never do. `passing`: worth a retry. `gone`: no connection. `fatal`: none will do. */
  readonly fault: "request" | "passing" | "gone" | "fatal";
  readonly cause: string;
  /** Seconds that the server asks us to wait. */
  readonly wait?: number;
}

/** Local servers take a stand-in such as "EMPTY" or "a". To hide that in a reply would change its meaning. */
const SHORTEST_REAL_KEY = 12;

/** Finish reasons of gateways and of vLLM, which come with status 200 and the text so far. */
const BROKEN_OFF = ["error", "abort"];

// JSON has no minus infinity, so some servers send null.
const candidate = z.object({ token: z.string(), logprob: z.number().nullable() });
const logprobs = z.object({ content: z.array(candidate.extend({ top_logprobs: z.array(candidate).nullish() })) });
const choice = z.object({
  message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }),
  finish_reason: z.string().nullish(),
  logprobs: logprobs.optional().catch(undefined),
});
const completion = z.object({
  choices: z.array(choice).min(1),
  usage: z.object({ prompt_tokens: z.number(), completion_tokens: z.number() }).optional().catch(undefined),
});

export async function connect(
  settings: ClientSettings,
): Promise<(body: Body, signal: AbortSignal, keepTopAt?: RegExp) => Promise<Reply | Fault>> {
  const { url, key, keyName, timeout } = settings;
  const { OpenAI, APIError, APIConnectionTimeoutError } = await optional("openai", () => import("openai"));
  const milliseconds = Math.ceil(timeout * 1000);
  const openai = new OpenAI({
    baseURL: url,
    apiKey: key ?? "unused",
    adminAPIKey: null,
    defaultHeaders: key ? {} : { Authorization: null },
    maxRetries: 0,
    timeout: milliseconds,
    logLevel: "off",
    // Prompts go to the server that the user named, and to no other.
    fetchOptions: { redirect: "manual" },
  });
  const conceal = concealer([], key ? { key } : {});
  const concealReply = key && key.length >= SHORTEST_REAL_KEY ? conceal : (text: string): string => text;

  function faultOf(error: unknown): Fault {
    let root = error as Error;
    while (root.cause instanceof Error) root = root.cause;
    const cause = clipped(conceal(root.message || ((root as NodeJS.ErrnoException).code ?? root.name)), 300);
    if (error instanceof SyntaxError) return { fault: "passing", cause: "the reply is not JSON" };
    if (!(error instanceof APIError) || error.status === undefined) return { fault: "gone", cause };
    const { status, headers } = error;
    if (status === 401 || status === 403) return { fault: "fatal", cause: `${cause}; check the key in ${keyName}` };
    if (status < 400 || status === 404 || status === 405) {
      return { fault: "fatal", cause: `${cause}; check the model's name and the URL, which often ends in /v1` };
    }
    const passing = status >= 500 || [408, 409, 429].includes(status);
    return {
      fault: passing ? "passing" : "request",
      cause,
      wait: Number.parseFloat(headers?.get("retry-after") ?? ""),
    };
  }

  return async (body, outer, keepTopAt) => {
    // The library's own timeout ends when the headers arrive.
    const late = AbortSignal.timeout(milliseconds);
    try {
      const parameters = body as unknown as ChatCompletionCreateParamsNonStreaming;
      const answer = await openai.chat.completions.create(parameters, { signal: AbortSignal.any([outer, late]) });
      return replyOf(answer, concealReply, keepTopAt);
    } catch (error) {
      outer.throwIfAborted();
      const timedOut = late.aborted || error instanceof APIConnectionTimeoutError;
      return timedOut ? { fault: "passing", cause: `no reply in ${timeout} s` } : faultOf(error);
    }
  };
}

function replyOf(answer: unknown, conceal: (text: string) => string, keepTopAt = /(?:)/): Reply | Fault {
  const { data } = completion.safeParse(answer);
  if (!data) return { fault: "passing", cause: "the reply is not a chat completion" };
  const [{ message, finish_reason, logprobs }] = data.choices;
  if (BROKEN_OFF.includes(finish_reason ?? "")) return { fault: "passing", cause: "the server broke off its reply" };
  const said = message.content || message.refusal || "";
  const text = conceal(said);
  const tokens = logprobs?.content.map(({ top_logprobs, ...written }) => {
    const top = (keepTopAt.test(written.token) && top_logprobs) || [];
    // Sampling or a grammar can pick a token that is not among the likeliest.
    if (top.length > 0 && top.every(({ token }) => token !== written.token)) top.push(written);
    return {
      text: written.token,
      top: top.flatMap(({ token, logprob }) => (logprob === null ? [] : [[token, logprob] as const])),
    };
  });
  return {
    text,
    truncated: finish_reason === "length",
    withheld: finish_reason === "content_filter" || !!message.refusal || undefined,
    // The tokens would spell out what was hidden.
    tokens: text === said ? tokens : undefined,
    inputTokens: data.usage?.prompt_tokens ?? 0,
    outputTokens: data.usage?.completion_tokens ?? 0,
  };
}
