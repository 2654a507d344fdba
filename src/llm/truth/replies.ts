/** Takes the description or the formula out of a reply, and tells a description from a copy. */
import { type Reply, Unparsable } from "../client/index.js";
import { withoutThinking } from "../thinking.js";

/** Far above any formula that we generate. It bounds the parsers' work. */
const LONGEST_FORMULA = 10_000;

export function descriptionIn({ text, truncated }: Reply): string {
  const said = withoutThinking(text);
  if (truncated || said === "") throw new Unparsable(truncated ? "the reply is unfinished" : "the reply is empty");
  return said;
}

/** The last fenced block, or else the whole reply less an introduction that ends in a colon, and bold or quotes around it. */
export function formulaIn(reply: Reply): string {
  const said = descriptionIn(reply);
  const pieces = said.split("```");
  const block = pieces.length > 2 ? pieces[pieces.length - 2 - ((pieces.length + 1) % 2)] : undefined;
  const text = block?.replace(/^[a-z]{3,}\r?\n/, "") ?? said.replace(/^[a-z][\w ,.!'-]*:(?=\s)/i, "");
  if (text.length > LONGEST_FORMULA) throw new Unparsable("the formula is far too long");
  const bare = text
    .trim()
    .replace(/\.$/, "")
    .replace(/^\*\*(.*)\*\*$/s, "$1");
  return /^(?:`|\$\$?|"|\\\[|\\\()(.*?)(?:`|\$\$?|"|\\\]|\\\))$/s.exec(bare)?.[1].trim() ?? bare;
}

/** Markdown's stars open before a word, where an operator never stands. */
export function withoutEmphasis(text: string): string {
  return text.replace(/(?<![\w)*])(\*\*?)([^*\s][^*\n]{0,80}?)\1(?![\w(*|])/g, "$2");
}

/**
 * Whether a description holds at least half as many formal `marks` as the formula. This catches a copy that is
 * reordered, respelled or cut in pieces. A symbol that is only glossed, as in "conjunction (∧)", does not count.
 */
export function sharesNotation(description: string, formula: string, marks: RegExp): boolean {
  const plain = withoutEmphasis(description).replace(/[("'`]\s?[^\w\s()]{1,2}\s?[)"'`]/g, "");
  const count = (text: string): number => text.match(marks)?.length ?? 0;
  return count(plain) >= Math.max(1, count(formula) / 2);
}
