// Another language's comment would be read as names. That is only warned of, since `#` may be part of a real name.
import { locate } from "./place.js";
import { loadSource, type Source } from "./source.js";

/** A comment of PDDL's own, or a word that starts like another language's. `#1` is a name, and `#t` is time in PDDL+. */
const COMMENT = /;[^\r\n]*|(?<![^\s()])(#(?!\d|t\b)|\/[/*]|%(?=[\s%]))/g;

/** `loadSource` for a file of PDDL that the user wrote. */
export async function loadPddl(path: string, warn?: (message: string) => void): Promise<Source> {
  const source = await loadSource(path);
  for (const { 1: mark, index: at } of warn ? source.text.matchAll(COMMENT) : []) {
    if (!mark) continue;
    const { line, column } = locate({ source, at });
    warn?.(`${path}:${line}:${column}: "${mark}" and the words after it are read as names; comments start with ";"`);
    break;
  }
  return source;
}
