/** A formula goes into English and, in a context that has never seen it, back. */
import type { Client, Failure, Request } from "../client/index.js";
import type { Case } from "./dataset.js";
import type { Comparison, LanguageName, Prover } from "./language.js";
import { describingPrompt, type Guidance, writingPrompt } from "./prompts.js";
import { descriptionIn, formulaIn } from "./replies.js";

export type TripVerdict = Comparison["verdict"] | "copied" | Failure["kind"];

export interface RoundTrip extends Omit<Comparison, "verdict"> {
  readonly model: string;
  readonly language: LanguageName;
  readonly size: number;
  readonly formula: string;
  readonly description?: string;
  /** The second reply, as the model wrote it. */
  readonly returned?: string;
  readonly verdict: TripVerdict;
}

export async function roundTrip(
  client: Client,
  prover: Prover,
  one: Case,
  guidance: Guidance,
  request: Omit<Request, "messages">,
): Promise<RoundTrip> {
  const { language, size, formula } = one;
  const head = { model: request.model, language, size, formula: formula.text };

  const there = await client.ask({ ...request, messages: describingPrompt(one, guidance) }, descriptionIn);
  if (!there.ok) return { ...head, description: there.text, verdict: there.kind, detail: there.cause };
  const description = there.value;
  if (formula.isCopiedIn(description, guidance.glossary)) return { ...head, description, verdict: "copied" };

  const messages = writingPrompt(one, guidance, description);
  const back = await client.ask({ ...request, messages }, (reply) => formula.read(formulaIn(reply)));
  const comparison = back.ok ? await back.value(prover) : { verdict: back.kind, detail: back.cause };
  return { ...head, description, returned: back.text, ...comparison };
}
