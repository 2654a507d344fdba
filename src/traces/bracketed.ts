// AMLGym's format: (:trajectory (:state ATOM...) (:action (STEP)) (:state ATOM...) ...)
import { EQUALS } from "../core/atom.js";
import { didYouMean } from "../core/suggest.js";
import { LIMITS } from "../pddl/limits.js";
import { fail, type Place } from "../pddl/place.js";
import type { Cursor } from "./cursor.js";
import type { Entry, Lexicon } from "./lexicon.js";

// biome-ignore lint/suspicious/noControlCharactersInRegex: Ctrl-Z is white space here
const TOKEN = /[()]|[^\s;()\x1a]+/y;
/** An atom with no comment or bracket inside, as nearly all are. */
const PLAIN_ATOM = /\s*\(([^();:=#/]+)\)/y;
const KEYWORDS = [":state", ":action"];
const ENTRY = "(:state ...) or (:action (...))";

interface Token extends Place {
  /** In lower case, and empty at the end of the file. */
  readonly word: string;
}

export async function* readBracketed(cursor: Cursor, lexicon: Lexicon): AsyncGenerator<Entry> {
  const opening = await readOpening(cursor);
  for (let open = await inside(cursor, opening); open.word !== ")"; open = await inside(cursor, opening)) {
    if (open.word !== "(") unexpected(open, ENTRY);
    const keyword = await inside(cursor, open);
    if (keyword.word === ":state") {
      await readState(cursor, lexicon, open);
      yield { kind: "state", place: open, state: lexicon.takeState() };
    } else if (keyword.word === ":action") {
      const start = await inside(cursor, open);
      if (start.word !== "(") unexpected(start, "a step in brackets, as in (:action (move a b))");
      const step = lexicon.step(await readWords(cursor, start, open), start);
      const close = await inside(cursor, open);
      if (close.word !== ")") unexpected(close, 'a ")" after the step, since an :action holds one');
      yield { kind: "action", place: open, step };
    } else {
      unexpected(keyword, ENTRY, didYouMean(keyword.word, KEYWORDS));
    }
  }
  const rest = await next(cursor);
  if (rest.word === "") return;
  fail(rest, 'the trajectory has ended before this; is there a ")" too many? A file holds one trajectory');
}

async function readOpening(cursor: Cursor): Promise<Token> {
  const open = await next(cursor);
  const head = open.word === "(" ? await inside(cursor, open) : open;
  if (open.word === "(" && head.word === ":trajectory") return open;
  const wanted = '(:trajectory ...), or JSON Lines that start with {"state": [...]}';
  if (head.word !== "define") unexpected(head, wanted, didYouMean(head.word, [":trajectory"]));
  await next(cursor);
  const kind = (await next(cursor)).word === "problem" ? "problem" : "domain";
  fail(open, `expected a trajectory, but this file defines a ${kind}; name it without --trace`);
}

async function readState(cursor: Cursor, lexicon: Lexicon, open: Token): Promise<void> {
  for (;;) {
    readPlainAtoms(cursor, lexicon);
    const start = await inside(cursor, open);
    if (start.word === ")") return;
    if (start.word !== "(") unexpected(start, "an atom in brackets");
    if ((await cursor.peek()) === EQUALS) await skipValue(cursor, start, open);
    else lexicon.add(await readWords(cursor, start, open), start);
  }
}

/** The value of a function, such as `(= (total-cost) 3)`, is no atom. */
async function skipValue(cursor: Cursor, start: Token, entry: Token): Promise<void> {
  await next(cursor);
  const term = await inside(cursor, start);
  if (term.word !== "(") unexpected(term, "a function in brackets, as in (= (total-cost) 3)");
  await readWords(cursor, term, entry);
  await readWords(cursor, start, entry);
}

/** The fast path: a whole atom at a time, and no waiting. It stops at anything else, or at the window's end. */
function readPlainAtoms(cursor: Cursor, lexicon: Lexicon): void {
  const { source } = cursor;
  PLAIN_ATOM.lastIndex = cursor.at;
  for (let match = PLAIN_ATOM.exec(source.text); match; match = PLAIN_ATOM.exec(source.text)) {
    const text = match[1];
    cursor.at = PLAIN_ATOM.lastIndex;
    if (!lexicon.addKnown(text)) lexicon.add(text.match(/\S+/g) ?? [], { source, at: cursor.at - text.length - 2 });
  }
}

/** The names up to the bracket that closes `start`. */
async function readWords(cursor: Cursor, start: Token, entry: Token): Promise<string[]> {
  const words: string[] = [];
  for (let token = await inside(cursor, start); token.word !== ")"; token = await inside(cursor, start)) {
    if (KEYWORDS.includes(token.word)) fail(entry, 'this "(" is never closed; expected a ")"');
    if (words.length > LIMITS.width) fail(start, `more than the limit of ${LIMITS.width} arguments`);
    if (token.word !== "(") words.push(token.word);
    else if (words[0] === "not") fail(start, "a state lists only its true atoms, so leave this one out");
    else fail(start, 'expected only names up to the ")" that closes this "(", but found another "("');
  }
  return words;
}

async function next(cursor: Cursor): Promise<Token> {
  await cursor.peek();
  const { source, at } = cursor;
  return { source, at, word: (await cursor.take(TOKEN)).toLowerCase() };
}

/** The next token of a list that must still be closed. */
async function inside(cursor: Cursor, open: Place): Promise<Token> {
  const token = await next(cursor);
  return token.word === "" ? fail(open, 'the file ends before this "(" is closed; was it cut short?') : token;
}

function unexpected(token: Token, wanted: string, hint = ""): never {
  fail(token, `expected ${wanted}, but found "${token.word}"${hint}`);
}
