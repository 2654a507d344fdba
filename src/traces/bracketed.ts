// The formats with brackets. All are a list of states and steps in turn, and differ in their keywords.
import { EQUALS } from "../core/atom.js";
import { didYouMean } from "../core/suggest.js";
import { LIMITS } from "../pddl/limits.js";
import { fail, type Place } from "../pddl/place.js";
import type { Cursor } from "./cursor.js";
import type { Entry, Lexicon } from "./lexicon.js";

// biome-ignore lint/suspicious/noControlCharactersInRegex: Ctrl-Z is white space here
const TOKEN = /[()]|[^\s;()\x1a]+/y;
/** An atom, or a negated one, with no comment or bracket inside, as nearly all are. */
const PLAIN_LITERAL = /\s*\((?:([^();:=#/]+)|not \(([^();:=#/]+)\))\)/y;

interface Dialect {
  readonly states: readonly string[];
  readonly action: string;
  /** Whether a state lists false atoms too, and leaves the rest unknown. */
  readonly open: boolean;
}

/** By the word that opens the file. */
const DIALECTS = new Map<string, Dialect>([
  // AMLGym's: (:trajectory (:state ATOM...) (:action (STEP)) ...)
  [":trajectory", { states: [":state"], action: ":action", open: false }],
  // OffLAM's and NOLAM's: (observation (:state ATOM... (not ATOM)...) (:action (STEP)) ...)
  ["observation", { states: [":state"], action: ":action", open: true }],
  // sam_learning's: ((:init ATOM...) (operator: (STEP)) (:state ATOM...) ...)
  ["(", { states: [":state", ":init"], action: "operator:", open: false }],
]);
const KEYWORDS = [":state", ":action", "operator:"];

interface Token extends Place {
  /** In lower case, and empty at the end of the file. */
  readonly word: string;
}

export async function* readBracketed(cursor: Cursor, lexicon: Lexicon): AsyncGenerator<Entry> {
  const { opening, head, dialect } = await readOpening(cursor);
  const { states, action } = dialect;
  const entry = `(:state ...) or (${action} (...))`;
  let open = head.word === "(" ? head : await inside(cursor, opening);
  for (; open.word !== ")"; open = await inside(cursor, opening)) {
    if (open.word !== "(") unexpected(open, entry);
    const keyword = await inside(cursor, open);
    if (states.includes(keyword.word)) {
      await readState(cursor, lexicon, open, dialect);
      yield { kind: "state", place: open, state: lexicon.takeState(dialect.open) };
    } else if (keyword.word === action) {
      const start = await inside(cursor, open);
      if (start.word !== "(") unexpected(start, `a step in brackets, as in (${action} (move a b))`);
      const step = lexicon.step(await readWords(cursor, start, open), start);
      const close = await inside(cursor, open);
      if (close.word !== ")") unexpected(close, `a ")" after the step, since an ${action} holds one`);
      yield { kind: "action", place: open, step };
    } else {
      unexpected(keyword, entry, didYouMean(keyword.word, [...states, action]));
    }
  }
  const rest = await next(cursor);
  if (rest.word === "") return;
  fail(rest, 'the trajectory has ended before this; is there a ")" too many? A file holds one trajectory');
}

async function readOpening(cursor: Cursor): Promise<{ opening: Token; head: Token; dialect: Dialect }> {
  const open = await next(cursor);
  const head = open.word === "(" ? await inside(cursor, open) : open;
  const dialect = open.word === "(" && DIALECTS.get(head.word);
  if (dialect) return { opening: open, head, dialect };
  const wanted =
    '(:trajectory ...), (observation ...), ((:init ...) ...), or JSON Lines that start with {"state": [...]}';
  if (head.word !== "define") unexpected(head, wanted, didYouMean(head.word, [":trajectory", "observation"]));
  await next(cursor);
  const kind = (await next(cursor)).word === "problem" ? "problem" : "domain";
  fail(open, `expected a trajectory, but this file defines a ${kind}; name it without --trace`);
}

async function readState(cursor: Cursor, lexicon: Lexicon, open: Token, dialect: Dialect): Promise<void> {
  for (;;) {
    readPlainLiterals(cursor, lexicon, dialect);
    const start = await inside(cursor, open);
    if (start.word === ")") return;
    if (start.word !== "(") unexpected(start, "an atom in brackets");
    if ((await cursor.peek()) === EQUALS) await skipValue(cursor, start, open);
    else await readLiteral(cursor, lexicon, start, open, dialect);
  }
}

async function readLiteral(
  cursor: Cursor,
  lexicon: Lexicon,
  start: Token,
  entry: Token,
  { open }: Dialect,
): Promise<void> {
  const first = await inside(cursor, start);
  if (first.word !== "not" || (await cursor.peek()) !== "(")
    return lexicon.add(await readWords(cursor, start, entry, first), start);
  if (!open)
    fail(start, "a state lists only its true atoms, so leave this one out, or open the file with (observation");
  const atom = await next(cursor);
  lexicon.add(await readWords(cursor, atom, entry), atom, "absent");
  const close = await inside(cursor, start);
  if (close.word !== ")") unexpected(close, 'a ")" after the atom, since a "not" holds one');
}

/** The value of a function, such as `(= (total-cost) 3)`, is no atom. */
async function skipValue(cursor: Cursor, start: Token, entry: Token): Promise<void> {
  await next(cursor);
  const term = await inside(cursor, start);
  if (term.word !== "(") unexpected(term, "a function in brackets, as in (= (total-cost) 3)");
  await readWords(cursor, term, entry);
  await readWords(cursor, start, entry);
}

/** The fast path: a whole literal at a time, and no waiting. It stops at anything else, or at the window's end. */
function readPlainLiterals(cursor: Cursor, lexicon: Lexicon, { open }: Dialect): void {
  const { source } = cursor;
  PLAIN_LITERAL.lastIndex = cursor.at;
  for (let match = PLAIN_LITERAL.exec(source.text); match; match = PLAIN_LITERAL.exec(source.text)) {
    const listing = match[1] === undefined ? "absent" : "atoms";
    if (listing === "absent" && !open) return;
    const text = match[1] ?? match[2];
    cursor.at = PLAIN_LITERAL.lastIndex;
    if (lexicon.addKnown(text, listing)) continue;
    const at = cursor.at - text.length - (listing === "absent" ? 3 : 2);
    lexicon.add(text.match(/\S+/g) ?? [], { source, at }, listing);
  }
}

/** The names up to the bracket that closes `start`. `first` is the token after that, if it has been read. */
async function readWords(cursor: Cursor, start: Token, entry: Token, first?: Token): Promise<string[]> {
  const words: string[] = [];
  for (let token = first ?? (await inside(cursor, start)); token.word !== ")"; token = await inside(cursor, start)) {
    if (KEYWORDS.includes(token.word)) fail(entry, 'this "(" is never closed; expected a ")"');
    if (words.length > LIMITS.width) fail(start, `more than the limit of ${LIMITS.width} arguments`);
    if (token.word === "(")
      fail(start, 'expected only names up to the ")" that closes this "(", but found another "("');
    words.push(token.word);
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
