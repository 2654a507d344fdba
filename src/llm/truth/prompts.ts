/** The two prompts of a round trip. Both have the same syntax, vocabulary and examples. */
import type { Message } from "../client/index.js";
import { type Case, LANGUAGES } from "./dataset.js";
import type { Example } from "./examples.js";
import { type Glossary, meaningsIn } from "./glossary.js";

export interface Guidance {
  readonly glossary: Glossary;
  examples(one: Case): readonly Example[];
}

function prompt(
  one: Case,
  guidance: Guidance,
  task: string,
  from: "formula" | "description",
  subject: string,
): Message[] {
  const meanings = meaningsIn(one.formula.names, guidance.glossary);
  const to = from === "formula" ? "description" : "formula";
  const examples = guidance.examples(one).map((example) => {
    const own = example.meanings?.length ? `Its meanings: ${example.meanings.join("; ")}\n` : "";
    return `The ${from}: ${example[from]}\n${own}Its ${to}: ${example[to]}`;
  });
  const sections = {
    SYNTAX: LANGUAGES[one.language].syntax,
    VOCABULARY: [one.formula.vocabulary, ...(meanings.length > 0 ? ["Meanings:", ...meanings] : [])].join("\n"),
    EXAMPLES: examples.length > 0 && ["Each has a vocabulary of its own.", ...examples].join("\n\n"),
    [from.toUpperCase()]: subject,
  };
  const parts = Object.entries(sections).flatMap(([title, text]) => (text ? `[${title}]\n${text}` : []));
  return [{ role: "user", content: [task, ...parts].join("\n\n") }];
}

export function describingPrompt(one: Case, guidance: Guidance): Message[] {
  const names =
    meaningsIn(one.formula.names, guidance.glossary).length > 0
      ? "Where the vocabulary gives a meaning, use it in place of the name, and keep the other names."
      : "Keep the names of the vocabulary.";
  const task =
    `Describe the ${LANGUAGES[one.language].noun} under [FORMULA] in English, so exactly that a reader who has not ` +
    `seen it could write an equivalent one. ${names} Use words alone: do not copy it or any part of it, and use ` +
    "neither its symbols nor its brackets. Reply with the description and nothing else.";
  return prompt(one, guidance, task, "formula", one.formula.text);
}

export function writingPrompt(one: Case, guidance: Guidance, description: string): Message[] {
  const { noun } = LANGUAGES[one.language];
  const names =
    meaningsIn(one.formula.names, guidance.glossary).length > 0 ? "Write the names, and not their meanings. " : "";
  const task =
    `Write the ${noun} that the text under [DESCRIPTION] describes, in the syntax and with the vocabulary below. ` +
    `${names}Reply with the ${noun} and nothing else.`;
  return prompt(one, guidance, task, "description", description);
}
