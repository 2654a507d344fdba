/** A formula goes into English and, in a context that has never seen it, back. */
import type { Client, Failure, Request } from "../client/index.js";
import { type Case, LANGUAGES } from "./dataset.js";
import type { Comparison, LanguageName, Prover } from "./language.js";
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

function prompt({ language, formula }: Case, task: string, title: string, subject: string): Request["messages"] {
  const content = `${task}\n\n[SYNTAX]\n${LANGUAGES[language].syntax}\n\n[VOCABULARY]\n${formula.vocabulary}\n\n[${title}]\n${subject}`;
  return [{ role: "user", content }];
}

export async function roundTrip(
  client: Client,
  prover: Prover,
  one: Case,
  request: Omit<Request, "messages">,
): Promise<RoundTrip> {
  const { language, size, formula } = one;
  const { noun } = LANGUAGES[language];
  const head = { model: request.model, language, size, formula: formula.text };

  const describe =
    `Describe the ${noun} under [FORMULA] in English, so exactly that a reader who has not seen it could write an ` +
    "equivalent one. Keep the names of the vocabulary. Use words alone: do not copy it or any part of it, and use " +
    "neither its symbols nor its brackets. Reply with the description and nothing else.";
  const there = await client.ask(
    { ...request, messages: prompt(one, describe, "FORMULA", formula.text) },
    descriptionIn,
  );
  if (!there.ok) return { ...head, description: there.text, verdict: there.kind, detail: there.cause };
  const description = there.value;
  if (formula.isCopiedIn(description)) return { ...head, description, verdict: "copied" };

  const write =
    `Write the ${noun} that the text under [DESCRIPTION] describes, in the syntax and with the vocabulary below. ` +
    `Reply with the ${noun} and nothing else.`;
  const messages = prompt(one, write, "DESCRIPTION", description);
  const back = await client.ask({ ...request, messages }, (reply) => formula.read(formulaIn(reply)));
  const comparison = back.ok ? await back.value(prover) : { verdict: back.kind, detail: back.cause };
  return { ...head, description, returned: back.text, ...comparison };
}
