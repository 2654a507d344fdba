/**
 * LLM-as-a-Verifier (Kwok, Li and others). The model scores with one of G letters, each a single token. The score is
 * not the letter that it wrote but the expectation over those it might have written there, so near-equal outputs do
 * not tie. A server's likeliest tokens are not bound by any grammar, so the others are dropped and the rest renormalised.
 */
import { AgentError } from "../../../core/errors.js";
import { type Client, type Token, Unparsable } from "../../client/index.js";
import type { Grader, Style } from "./grader.js";
import { type Form, missingPrefill, rationaleIn, requestOf, tagged } from "./prompt.js";

export const LETTERS = "ABCDEFGHIJKLMNOPQRST";
/** The most that OpenAI's interface gives. */
const TOP_LOGPROBS = 20;
const LONE_LETTER = /^[^\p{L}\p{N}]*([A-T])[^\p{L}\p{N}]*$/u;
/** So many scores from a model, none with log-probabilities, mean that its server has none. */
const PATIENCE = 5;

/** From 1 for the first letter down to 0 for the last. Spellings of one letter, such as "A", " A" and ">A", add up. */
export function expectedScore(top: Token["top"], letters: string): { score: number; mass: number } {
  const valid = top.flatMap(([text, logprob]) => {
    const rank = letters.indexOf(LONE_LETTER.exec(text)?.[1] ?? "?");
    return rank < 0 ? [] : [{ value: 1 - rank / (letters.length - 1), probability: Math.exp(logprob) }];
  });
  const mass = valid.reduce((sum, { probability }) => sum + probability, 0);
  if (!(mass > 0 && mass < Infinity)) throw new Unparsable("no score letter is among the likeliest tokens");
  return { score: valid.reduce((sum, { value, probability }) => sum + value * probability, 0) / mass, mass };
}

function tokenAt(tokens: readonly Token[], offset: number): Token | undefined {
  let end = 0;
  return tokens.find(({ text }) => {
    end += text.length;
    return end > offset;
  });
}

export function verifier(client: Client, granularity: number, style: Style): Grader {
  const letters = LETTERS.slice(0, granularity);
  const scale = `one capital letter, from A (best) to ${letters.at(-1)} (worst).`;
  const values = (merits: readonly number[]): string[] =>
    merits.map((merit) => letters[Math.round((1 - merit) * (letters.length - 1))]);
  const forms: Form[] = [
    { instruction: `Score the response with ${scale}`, tags: ["score"], placeholder: "LETTER", values },
    { instruction: `Score each response with ${scale}`, tags: ["score_1", "score_2"], placeholder: "LETTER", values },
  ];
  const lacking = new Map<string, number>();

  return (question) => {
    const { model, outputs } = question;
    const form = forms[outputs.length - 1];
    const request = { ...requestOf(question, form, style), topLogprobs: TOP_LOGPROBS, keepTopAt: LONE_LETTER };
    return client.ask(request, (reply) => {
      const { tokens = [] } = reply;
      // Offsets must be those of the tokens, whose text may hold reasoning that the reply's does not.
      const written = tokens.length > 0 ? tokens.map(({ text }) => text).join("") : reply.text;
      const start = missingPrefill(written, form, style);
      const tops = form.tags.map((tag) => {
        const { value, at } = tagged(start + written, tag, reply, style);
        if (value.length !== 1 || !letters.includes(value))
          throw new Unparsable(`the score is not ${scale.slice(0, -1)}`);
        return tokenAt(tokens, at - start.length)?.top ?? [];
      });
      if (tops.some((top) => top.length === 0)) {
        lacking.set(model, (lacking.get(model) ?? 0) + 1);
        if (lacking.get(model) !== PATIENCE) throw new Unparsable("the server gave no log-probabilities");
        throw new AgentError(
          `the server gives no log-probabilities for ${model}; use --method rater, or turn them on and choose another --out`,
        );
      }
      lacking.set(model, -Infinity);
      const expected = tops.map((top) => expectedScore(top, letters));
      const mass = Math.min(...expected.map(({ mass }) => mass));
      return { scores: expected.map(({ score }) => score), mass, rationale: rationaleIn(reply, form, style) };
    });
  };
}
