// JSON Lines as people write them. Traces and streams of observations are both read here.
import { InputError } from "../core/errors.js";
import { isRecord } from "../core/json.js";
import { nameKey } from "../core/names.js";
import { clipped } from "../core/text.js";
import { LineSplitter } from "../io/lines.js";
import { checkIsText, fail, type Place } from "../pddl/place.js";
import type { Source } from "../pddl/source.js";
import { LIMITS } from "./limits.js";

/** Nothing but white space or a comment. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: old DOS files end with a Ctrl-Z
const EMPTY = /^[\s\x1a]*(?:$|[;#]|\/\/)/;

/** Each line that holds something, as soon as it has ended. The chunks start on the line `first`. */
export async function* linesIn(
  name: string,
  chunks: AsyncIterable<Buffer | string>,
  first = 1,
): AsyncGenerator<Source> {
  const splitter = new LineSplitter();
  let line = first;
  const checkLength = (length: number): void => {
    if (length > LIMITS.megabytes * 2 ** 20)
      throw new InputError(`${name}:${line}: this line is longer than the limit of ${LIMITS.megabytes} MB`);
  };
  const sources = function* (texts: readonly string[]): Generator<Source> {
    for (const text of texts) {
      checkLength(text.length);
      const source = { name, text: text.trim(), origin: { line: line++, column: 1 } };
      checkIsText(source);
      if (!EMPTY.test(text)) yield source;
    }
  };
  for await (const chunk of chunks) {
    yield* sources(splitter.push(Buffer.from(chunk)));
    checkLength(splitter.pendingBytes);
  }
  yield* sources([splitter.takeRest()]);
}

/** The fields of a line's object, which should look like `wanted`. Their keys are in lower case. */
export function fieldsOf(source: Source, wanted: string): [string, unknown][] {
  const place = { source, at: 0 };
  if (source.text.startsWith("["))
    fail(place, `expected ${wanted} on each line, but this is a JSON array; jq -c ".[]" gives each item a line`);
  let value: unknown;
  try {
    value = JSON.parse(source.text);
  } catch (error) {
    const cause = /^\{\s*$/.test(source.text)
      ? 'this object is spread over several; jq -c "." puts it on one'
      : `this is cut short or not JSON: ${(error as Error).message}`;
    fail(place, `expected one whole ${wanted} on each line, but ${cause}`);
  }
  if (!isRecord(value)) unexpected(value, `${wanted} on each line`, place);
  return Object.entries(value).map(([key, item]) => [nameKey(key.trim()), item]);
}

export function unexpected(value: unknown, wanted: string, place: Place): never {
  // Inner lists are left out, since they can nest deeper than `stringify` can follow.
  const shallow = (item: unknown): string => (typeof item === "object" && item !== null ? "..." : JSON.stringify(item));
  const found = Array.isArray(value)
    ? `[${value.map(shallow).join(", ")}]`
    : shallow(value).replace(/^\.\.\.$/, "{...}");
  fail(place, `expected ${wanted}, but found ${clipped(found, 80)}`);
}
