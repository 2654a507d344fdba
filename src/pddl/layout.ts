// Lines of PDDL text: comments, indented lists and typed names.
import type { Parameter, Vocabulary } from "../core/vocabulary.js";

/** Every character that some reader takes for the end of a line. */
const LINE_BREAK = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/;

/** Stands between a predicate's declaration as widened for type checkers, and the vocabulary's own. */
export const NARROWER = " ; Assay reads this as ";

export function comments(notes: readonly string[] = []): string[] {
  return notes.flatMap((note) => note.split(LINE_BREAK)).map((line) => `; ${line.replace(/\p{Cc}/gu, " ")}`.trimEnd());
}

export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => line && `  ${line}`);
}

/** `head`, then the items below it. The bracket closes on the last of them, unless a comment would swallow it. */
export function block(head: string, items: readonly string[]): string[] {
  const lines = [`(${head}`, ...indented(items)];
  const last = lines[lines.length - 1];
  return last.includes(";") ? [...lines, ")"] : lines.with(-1, `${last})`);
}

/** Neighbours of one type share it: `a b - type`. */
export function typedGroups(entries: readonly Parameter[], { types }: Vocabulary): string[] {
  const groups: Parameter[][] = [];
  entries.forEach((entry, index) => {
    if (entries[index - 1]?.type !== entry.type) groups.push([]);
    groups[groups.length - 1].push(entry);
  });
  return groups.map((group) => group.map(({ name }) => name).join(" ") + (types.size > 0 ? ` - ${group[0].type}` : ""));
}

/** The lines with a note, on one line, beside the first. */
export function annotated([first, ...rest]: readonly string[], note: string | undefined): string[] {
  return [[first, ...comments(note ? [note.split(LINE_BREAK).join(" ")] : [])].join(" "), ...rest];
}
