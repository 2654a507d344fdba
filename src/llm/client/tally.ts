import { isDeepStrictEqual } from "node:util";
import { clipped } from "../../core/text.js";
import type { Body, Failure, Reply, Usage } from "./types.js";

const MOST_CAUSES = 20;

/** A word with the mark before it, a number, a run of marks, or a few characters of a script without spaces. */
const PIECE = /\p{Ideographic}{1,3}|[^\s\p{L}\p{N}]?[\p{L}\p{M}]{1,24}|\p{N}+|[^\s\p{L}\p{N}]+/gu;
/** Tokenizers split a text into such pieces first, and seldom join two of them. */
const LEAST_TOKENS_A_PIECE = 0.8;
/** A shorter prompt fits any context. */
const FEWEST_PIECES = 128;

export function noUsage(): Usage {
  const counts = { requests: 0, reused: 0, failed: 0, unparsable: 0, unasked: 0, inputTokens: 0, outputTokens: 0 };
  return { ...counts, refused: 0, repliesCut: 0, promptsCut: 0, parameters: [], causes: [] };
}

/** Ollama drops what does not fit its context, and says so only by counting fewer tokens than the prompt can have. */
export function seemsCut(prompt: string, { inputTokens }: Pick<Reply, "inputTokens">): boolean {
  const pieces = prompt.match(PIECE)?.length ?? 0;
  return inputTokens > 0 && pieces >= FEWEST_PIECES && inputTokens < LEAST_TOKENS_A_PIECE * pieces;
}

export function countReply(usage: Usage, prompt: string, reply: Reply, parameters: Body): void {
  if (seemsCut(prompt, reply)) usage.promptsCut++;
  if (!usage.parameters.some((known) => isDeepStrictEqual(known, parameters))) usage.parameters.push(parameters);
}

export function countFailure(usage: Usage, { kind, cause, text, detail }: Failure): void {
  usage[kind]++;
  if (detail) usage[detail]++;
  if (kind === "unasked") return;
  const known = usage.causes.find((one) => one.kind === kind && one.cause === cause);
  if (known) known.count++;
  else if (usage.causes.length < MOST_CAUSES)
    usage.causes.push({ kind, cause, count: 1, example: text && clipped(text, 200) });
}
