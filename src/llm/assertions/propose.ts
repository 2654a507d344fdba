/** SPADE's two questions to the model: which criteria does a change to the prompt imply, and how can each be checked? */
import { z } from "zod";
import { InputError } from "../../core/errors.js";
import { clipped } from "../../core/text.js";
import type { Assertion, Criterion } from "../../formats/llm/criteria.js";
import { Unparsable } from "../client/index.js";
import { keyOf } from "./assertion.js";
import { checkAssertion } from "./criteria.js";
import type { Delta } from "./deltas.js";
import { type Asker, askTwice, listIn } from "./replies.js";

const MOST_CRITERIA = 20;

const CATEGORIES = `- format: the form of the response, such as JSON or Markdown
- example: the structure that an example shows
- workflow: steps that the response must show were followed
- quantity: a count or a length
- inclusion: something that must appear
- exclusion: something that must not appear
- quality: tone, style or another quality
A rewording, or a placeholder for data, implies no criterion.`;

const LANGUAGE = `{"type": "contains", "text": ["one of these must appear"]}
{"type": "excludes", "text": ["none of these may appear"]}
{"type": "length", "unit": "words", "min": 1, "max": 100}  (or characters, sentences, lines; min or max may be left out)
{"type": "pattern", "pattern": "RE2 syntax, without lookaround or backreferences", "absent": false}
{"type": "json", "shape": {"type": "object", "required": ["key"]}}  (of JSON Schema only type, enum, required, properties, additionalProperties, items, minItems, maxItems)
{"type": "judge", "question": "A question to which yes means that the response is good?"}`;

const proposed = z.union([
  z
    .string()
    .trim()
    .min(1)
    .transform((text) => ({ text })),
  z.object({ text: z.string().trim().min(1), category: z.string().optional() }),
]);

/** Undefined if the model gave no usable reply. */
export async function proposeCriteria(
  asker: Asker,
  { version, prompt, added, removed }: Delta,
): Promise<Criterion[] | undefined> {
  const change = [...removed.map((sentence) => `- ${sentence}`), ...added.map((sentence) => `+ ${sentence}`)];
  const question = `A developer changed the prompt of a language model. Each instruction they add tells of a mistake that they want to prevent.

<prompt>\n${prompt}\n</prompt>

<change>\n${change.join("\n")}\n</change>

List the criteria that the added (+) sentences set for a response, each as one short sentence that can be checked alone. The categories:
${CATEGORIES}

Reply with JSON alone: {"criteria": [{"text": "...", "category": "..."}]}`;
  const outcome = await askTwice(asker, question, (reply) => {
    const { data } = z.array(proposed).safeParse(listIn(reply, "criteria"));
    if (!data) throw new Unparsable('a criterion has no "text"');
    if (data.length > MOST_CRITERIA) throw new Unparsable(`there are more than ${MOST_CRITERIA} criteria`);
    return data;
  });
  return outcome.ok ? outcome.value.map((criterion) => ({ ...criterion, version, assertions: [] })) : undefined;
}

export interface Candidates {
  readonly assertions: Assertion[];
  /** Why each of the others cannot be used. */
  readonly rejected: string[];
}

export async function proposeAssertions(
  asker: Asker,
  criterion: string,
  prompt: string | undefined,
  count: number,
): Promise<Candidates> {
  const context = prompt === undefined ? "" : `The responses answer this prompt:\n<prompt>\n${prompt}\n</prompt>\n\n`;
  const question = `${context}Write up to ${count} different assertions, each of which checks a response against this criterion:
<criterion>${criterion}</criterion>

An assertion has one of these forms. Use a judge only for what the others cannot check.
${LANGUAGE}

Reply with JSON alone: {"assertions": [...]}`;
  const outcome = await askTwice(asker, question, (reply) => {
    const list = listIn(reply, "assertions");
    if (list.length === 0) throw new Unparsable("the list of assertions is empty");
    return list;
  });
  const [assertions, rejected] = [new Map<string, Assertion>(), [] as string[]];
  for (const [index, value] of (outcome.ok ? outcome.value : []).entries()) {
    if (assertions.size === count) break;
    try {
      const assertion = await checkAssertion(value, `candidate ${index + 1} for "${clipped(criterion, 80)}"`);
      assertions.set(keyOf(assertion), assertion);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      rejected.push(error.message);
    }
  }
  return { assertions: [...assertions.values()], rejected };
}
