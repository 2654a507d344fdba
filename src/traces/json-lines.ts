// JSON Lines: {"state": [ATOM...]} and {"action": STEP} in turn. A step that failed has "success": false,
// and a state may have a list of the atoms that are "unknown".

import { didYouMean } from "../core/suggest.js";
import { fail, locate, type Place } from "../pddl/place.js";
import type { Cursor } from "./cursor.js";
import type { Entry, Lexicon } from "./lexicon.js";
import { fieldsOf, linesIn, unexpected } from "./lines.js";
import { hintOfFailure, truthOf } from "./outcome.js";

const KEYS = ["state", "action"];
const UNKNOWN = "unknown";
const LIKE_UNKNOWN = /^(un[kno]{2}|unobserved|unseen)/;
const ENTRY = '{"state": [...]} or {"action": [...]}';

export async function* readJsonLines(cursor: Cursor, lexicon: Lexicon): AsyncGenerator<Entry> {
  for await (const source of linesIn(cursor.source.name, cursor.rest(), locate(cursor.place).line)) {
    const [place, fields] = [{ source, at: 0 }, fieldsOf(source, ENTRY)];
    const [kind, value] = contentOf(fields, place);
    const hint = fields.length > 1 ? hintOfFailure(fields.filter(([key]) => key !== kind)) : undefined;
    if (kind === "action") {
      const step = lexicon.step(namesOf(value, 'a step such as ["move", "a", "b"]', place), place);
      yield { kind, place, hint, step, success: truthOf(fields.find(([key]) => key === "success")?.[1]) };
      continue;
    }
    readAtoms(value, "as the state", place, (words) => lexicon.add(words, place));
    readAtoms(unknownOf(fields, place), 'as "unknown"', place, (words) => lexicon.add(words, place, "unknown"));
    yield { kind: "state", place, hint, state: lexicon.takeState() };
  }
}

function readAtoms(value: unknown, role: string, place: Place, add: (words: string[]) => void): void {
  if (!Array.isArray(value)) unexpected(value, `a list of atoms ${role}`, place);
  for (const atom of value) add(namesOf(atom, 'an atom such as ["at", "a"]', place));
}

/** A misspelt field would be ignored, and its atoms taken for false. */
function unknownOf(fields: readonly [string, unknown][], place: Place): unknown {
  const own = fields.find(([key]) => key === UNKNOWN);
  const near = !own && fields.find(([key, item]) => Array.isArray(item) && key !== "state" && LIKE_UNKNOWN.test(key));
  if (near) fail(place, `"${near[0]}" is not read; list the atoms that were not observed as "${UNKNOWN}"`);
  return own?.[1] ?? [];
}

/** The line's state or action. Other fields, such as a time stamp, are ignored. */
function contentOf(fields: readonly [string, unknown][], place: Place): [string, unknown] {
  const known = fields.filter(([key, item]) => KEYS.includes(key) && item !== null);
  if (known.length === 1) return known[0];
  if (known.length > 1)
    fail(place, "expected a state or an action, but this line has both; give each a line, in order");
  const hint = fields.map(([key]) => (KEYS.includes(key) ? "" : didYouMean(key, KEYS))).find(Boolean);
  fail(place, `expected ${ENTRY}, but this line has neither${hint ?? ""}`);
}

function namesOf(value: unknown, wanted: string, place: Place): string[] {
  const fits = Array.isArray(value) && value.length > 0 && value.every((name) => typeof name === "string");
  return fits ? value : unexpected(value, wanted, place);
}
