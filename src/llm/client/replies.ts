/** Reads the body of a server's answer. */
import { z } from "zod";
import { isRecord } from "../../core/json.js";
import { packVector } from "../../formats/llm/requests.js";
import { errorText, type Fault } from "./faults.js";
import type { Reply } from "./types.js";

/** Finish reasons of gateways and of vLLM, which come with status 200 and the text so far. */
const BROKEN_OFF = ["error", "abort"];

// JSON has no minus infinity, so some servers send null.
const candidate = z.object({ token: z.string(), logprob: z.number().nullable() });
const logprobs = z.object({ content: z.array(candidate.extend({ top_logprobs: z.array(candidate).nullish() })) });
const part = z.object({ type: z.string().default("text"), text: z.string().nullish(), refusal: z.string().nullish() });
const parts = z.array(z.union([part, z.string().transform((text) => part.parse({ text }))]));
const choice = z.object({
  message: z.object({
    content: z.preprocess((content) => [content ?? []].flat(), parts),
    refusal: z.string().nullish(),
  }),
  finish_reason: z.string().nullish(),
  logprobs: logprobs.optional().catch(undefined),
});
const tokenCount = z.number().catch(0);
const usage = z
  .object({ prompt_tokens: tokenCount, completion_tokens: tokenCount })
  .catch({ prompt_tokens: 0, completion_tokens: 0 })
  .transform((counts) => ({ inputTokens: counts.prompt_tokens, outputTokens: counts.completion_tokens }));
const completion = z.object({ choices: z.array(choice).min(1), usage });
const embeddings = z.object({ data: z.tuple([z.object({ embedding: z.array(z.number()).min(1) })]), usage });

/** A gateway may send its error with status 200. */
function notA(kind: string, answer: unknown): Fault {
  const said = isRecord(answer) && (answer.error || answer.message || answer.detail) ? `: ${errorText(answer)}` : "";
  return { fault: "passing", cause: `the reply is not ${kind}${said}` };
}

export function embeddingReply(answer: unknown): Reply | Fault {
  const { data } = embeddings.safeParse(answer);
  if (!data) return notA("an embedding", answer);
  return { text: "", truncated: false, embedding: packVector(data.data[0].embedding), ...data.usage };
}

export function chatReply(answer: unknown, conceal: (text: string) => string, keepTopAt = /(?:)/): Reply | Fault {
  const { data } = completion.safeParse(answer);
  if (!data) return notA("a chat completion", answer);
  const [{ message, finish_reason, logprobs }] = data.choices;
  if (BROKEN_OFF.includes(finish_reason ?? "")) return { fault: "passing", cause: "the server broke off its reply" };
  const refusal = message.refusal || message.content.find((one) => one.refusal)?.refusal;
  // Parts of other types hold the model's thoughts, or images.
  const spoken = message.content.filter(({ type }) => type === "text" || type === "output_text");
  const said = spoken.map((one) => one.text ?? "").join("") || refusal || "";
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
    withheld: finish_reason === "content_filter" || !!refusal || undefined,
    // The tokens would spell out what was hidden.
    tokens: text === said ? tokens : undefined,
    ...data.usage,
  };
}
