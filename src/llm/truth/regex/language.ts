import { pick, type Random } from "../../../core/random.js";
import { below, enumerated, type Formula, type Language } from "../language.js";
import { sharesNotation, withoutEmphasis } from "../replies.js";
import { compareRegexes } from "./automata.js";
import { ALPHABET, parseRegex, type Regex } from "./parse.js";

/** S → SS | (S|S) | S* | digit. `loose` marks a choice, which needs brackets in a sequence. */
function draw(random: Random, size: number): { readonly text: string; readonly loose: boolean } {
  if (size === 1) return { text: pick(random, ALPHABET) + (random() < 0.25 ? "*" : ""), loose: false };
  const left = 1 + below(random, size - 1);
  const parts = [draw(random, left), draw(random, size - left)];
  const loose = random() < 0.3;
  const text = parts.map((part) => (part.loose && !loose ? `(${part.text})` : part.text)).join(loose ? "|" : "");
  return random() < 0.2 ? { text: `(${text})*`, loose: false } : { text, loose };
}

function inWords(regex: Regex): string {
  if (regex.kind === "symbol") return `the digit ${regex.symbol}`;
  // The grammar has no other repetition.
  if (regex.kind === "repeat") return `zero or more repetitions of ${inWords(regex.body)}`;
  const parts = regex.parts.map(inWords);
  if (parts.length === 1) return parts[0];
  return regex.kind === "choice" ? `one of ${enumerated("alternatives", parts)}` : enumerated("parts in a row", parts);
}

export function regexFormula(text: string): Formula {
  return {
    text,
    vocabulary: `Symbols: ${ALPHABET.join(", ")}`,
    names: [],
    inWords: () => `The whole string is ${inWords(parseRegex(text))}.`,
    isCopiedIn: (description) =>
      withoutEmphasis(description).includes(text) ||
      sharesNotation(description, text, /(?<=[0-2)\]])[*+]|(?<=[0-2)*] ?)\|(?= ?[0-2(])/g),
    read(reply) {
      const returned = parseRegex(reply);
      return async () => compareRegexes(parseRegex(text), returned);
    },
  };
}

const EVERYTHING = parseRegex("[0-2]*");

export const REGEX: Language = {
  noun: "regular expression",
  syntax:
    "Writing side by side is concatenation, | is a choice, and * repeats what stands before it zero or more times. " +
    "* binds tightest and | loosest; parentheses group. The expression must match the whole string.",
  generate(random, size) {
    const { text } = draw(random, size);
    // A plain string is its own description, and one that matches everything needs none.
    const trivial = !/[*|]/.test(text) || compareRegexes(parseRegex(text), EVERYTHING).verdict === "equivalent";
    return trivial ? undefined : regexFormula(text);
  },
};
