import { InputError } from "../core/errors.js";
import type { Source } from "./source.js";

/** An offset into a text. Lines are counted only when there is an error to show. */
export interface Place {
  readonly source: Source;
  readonly at: number;
}

/** How much of a long line is shown on each side of the caret. */
export const CONTEXT = 80;

/** Text from a file, unable to flood a terminal or send it commands. */
function harmless(text: string): string {
  return text.replaceAll("\t", " ").replace(/[\p{C}\p{Zl}\p{Zp}]/gu, "\uFFFD");
}

/** The line and column of a place, and the offset at which the text's part of that line starts. */
export function locate({ source: { text, origin }, at }: Place): { line: number; column: number; start: number } {
  let line = origin?.line ?? 1;
  let start = text.startsWith("\uFEFF") && at > 0 ? 1 : 0;
  for (let index = 0; index < at; index++) {
    if (text[index] === "\n" || (text[index] === "\r" && text[index + 1] !== "\n")) {
      line++;
      start = index + 1;
    }
  }
  return { line, column: at - start + (origin?.line === line ? origin.column : 1), start };
}

/** Throws an `InputError` that gives the file, line and column, then the line itself with a caret. */
export function fail(place: Place, message: string, Fault = InputError): never {
  const { source, at } = place;
  const { line, column, start } = locate(place);
  const before = at - start > CONTEXT ? `...${source.text.slice(at - CONTEXT, at)}` : source.text.slice(start, at);
  const [rest] = source.text.slice(at, at + CONTEXT + 1).split(/[\r\n]/);
  const after = rest.length > CONTEXT ? `${rest.slice(0, CONTEXT)}...` : rest;
  const cause = message.replace(/\S+/g, (word) => (word.length > CONTEXT ? `${word.slice(0, CONTEXT)}...` : word));
  const lines = [
    `${source.name}:${line}:${column}: ${cause}`,
    `  ${before}${after}`,
    `  ${" ".repeat(before.length)}^`,
  ];
  throw new Fault(lines.map(harmless).join("\n"));
}

export function checkIsText(source: Source): void {
  const at = source.text.indexOf("\0");
  if (at >= 0) fail({ source, at }, "expected UTF-8 text, but this is UTF-16, compressed or binary; save it as UTF-8");
}
