// Text to nested lists, each with its place. One pass and no recursion, so no input can overflow the stack.
import { Names } from "../core/names.js";
import { LIMITS } from "./limits.js";
import { checkIsText, fail, type Place } from "./place.js";
import { checkSize, type Source } from "./source.js";

export interface Word extends Place {
  /** In lower case, and in the one spelling that `Names` gives it. */
  readonly word: string;
}

export interface List extends Place {
  readonly items: Expression[];
}

export type Expression = Word | List;

export function isList(expression: Expression): expression is List {
  return "items" in expression;
}

export function wordOf(expression: Expression | undefined): string | undefined {
  return expression && !isList(expression) ? expression.word : undefined;
}

/** The word that a list starts with. */
export function headOf(expression: Expression | undefined): string | undefined {
  return expression && isList(expression) ? wordOf(expression.items[0]) : undefined;
}

/** A comment, a bracket or a word. `?` starts a new word. Old DOS files end with a Ctrl-Z. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: Ctrl-Z is white space here
const TOKEN = /;[^\r\n]*|[()]|[^\s;()\x1a][^\s;()?\x1a]*/g;

/** A word as the text has it. */
export function writtenAs({ source, at }: Word): string {
  const token = new RegExp(TOKEN.source, "y");
  token.lastIndex = at;
  return token.exec(source.text)?.[0] ?? "";
}

/** The expressions at the top level of a text. `names` are those of the files that it refers to. */
export function readExpressions(source: Source, names = new Names()): Expression[] {
  checkSize(source.name, source.text.length);
  checkIsText(source);
  const top: List = { source, at: 0, items: [] };
  const open = [top];
  // Brackets fail to match only at the end of the file. But keywords belong to sections, two brackets deep,
  // so the first keyword at another depth shows where the slip is.
  let unclosed: Place | undefined;
  let surplus: Place | undefined;
  let lastClose: number | undefined;
  let count = 0;
  for (const { 0: token, index: at } of source.text.matchAll(TOKEN)) {
    if (token[0] === ";") continue;
    const depth = open.length - 1;
    const current = open[depth];
    if (token === ")") {
      if (depth === 0) fail(surplus ?? { source, at }, 'there is one ")" too many, here or shortly before');
      open.pop();
      lastClose = at;
      continue;
    }
    if (++count > LIMITS.expressions) fail({ source, at }, `more than the limit of ${LIMITS.expressions} expressions`);
    if (token === "(") {
      if (depth === LIMITS.depth) fail({ source, at }, `brackets nest deeper than the limit of ${LIMITS.depth}`);
      const list: List = { source, at, items: [] };
      current.items.push(list);
      open.push(list);
      continue;
    }
    if (token[0] === ":" && token.length > 1) {
      if (depth > 2) unclosed ??= current.items.length === 0 ? open[depth - 1] : current;
      else if (depth < 2 && lastClose !== undefined) surplus ??= { source, at: lastClose };
    }
    current.items.push({ source, at, word: names.of(token) });
  }
  if (open.length > 1) fail(unclosed ?? open[open.length - 1], 'this "(" is never closed; expected a ")"');
  return top.items;
}
