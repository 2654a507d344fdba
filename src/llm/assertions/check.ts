/** The assertions that need no model. Patterns run on RE2, in time linear in the text, and their size is bounded. */
import { InputError } from "../../core/errors.js";
import type { Assertion } from "../../formats/llm/criteria.js";
import { optional } from "../optional.js";
import type { Phrases } from "./assertion.js";
import { fits } from "./shape.js";

/** Null if the text is too long for the pattern. */
export type Check = (text: string) => boolean | null;

const MOST_INSTRUCTIONS = 5000;
/** Instructions times characters, which bounds the time of one match. */
const MOST_STEPS = 50_000_000;

const PIECES = { words: /\s/, sentences: /(?<=[.!?]["')”’]?)\s|(?<=[。！？])|\n/, lines: /\n/ };

/** Lower case is taken letter by letter, so that a part of a text stays a part of it. */
export function comparable(text: string, caseSensitive = false): string {
  const normal = text.normalize("NFC");
  return caseSensitive ? normal : normal.toLowerCase().replaceAll("ς", "σ");
}

export const phrasesOf = ({ text }: Phrases, caseSensitive?: boolean): string[] =>
  [text].flat().map((phrase) => comparable(phrase, caseSensitive));

async function patternCheck(pattern: string, absent = false): Promise<Check> {
  const { RE2JS, RE2JSException } = await optional("re2js", () => import("re2js"));
  try {
    const compiled = RE2JS.compile(pattern);
    const size = compiled.programSize();
    if (size > MOST_INSTRUCTIONS)
      throw new InputError(`the pattern expands to ${size} instructions, and the limit is ${MOST_INSTRUCTIONS}`);
    return (text) => (size * text.length > MOST_STEPS ? null : compiled.test(text) !== absent);
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    throw new InputError(`${error.message} (patterns are RE2's, without lookaround or backreferences)`);
  }
}

/** Throws an `InputError` for a pattern that cannot be used. */
export async function checkOf(assertion: Exclude<Assertion, { type: "judge" }>): Promise<Check> {
  switch (assertion.type) {
    case "contains":
    case "excludes": {
      const phrases = phrasesOf(assertion, assertion.caseSensitive);
      return (text) => {
        const whole = comparable(text, assertion.caseSensitive);
        return phrases.some((phrase) => whole.includes(phrase)) === (assertion.type === "contains");
      };
    }
    case "length": {
      const { unit, min = 0, max = Infinity } = assertion;
      return (text) => {
        const { length } = unit === "characters" ? [...text] : text.split(PIECES[unit]).filter((piece) => piece.trim());
        return length >= min && length <= max;
      };
    }
    case "pattern":
      return patternCheck(assertion.pattern, assertion.absent);
    case "json":
      return (text) => {
        try {
          return fits(JSON.parse(text), assertion.shape ?? {});
        } catch (error) {
          if (error instanceof SyntaxError) return false;
          throw error;
        }
      };
  }
}
