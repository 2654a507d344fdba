import { type Inline, inlines, plain, type Text } from "../document.js";

export { counted } from "../../core/text.js";

/** "a, b and c". Past `most` items it ends "and 3 more". */
export function listed(items: readonly Text[], most = Infinity): Inline[] {
  const shown = items.length > most + 1 ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.flatMap((item, at) => [at === 0 ? "" : at < shown.length - 1 ? ", " : " and ", ...inlines(item)]);
}

export function capitalised(text: string): string {
  return text.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
}

/** A title as part of a sentence. An abbreviation keeps its capitals. */
export function uncapitalised(text: string): string {
  return text.replace(/^\p{Lu}(?!\p{Lu})/u, (letter) => letter.toLowerCase());
}

/** With a capital letter and a full stop. */
export function sentence(text: Text): Inline[] {
  const [first = "", ...rest] = inlines(text).filter((part) => part !== "");
  const start =
    typeof first === "string" ? capitalised(first) : "role" in first ? { role: capitalised(first.role) } : first;
  return [start, ...rest, /[.!?。]$/.test(plain(text)) ? "" : "."];
}

/** The words of a name such as `have_rock_analysis`. */
export function wordsOf(name: string): string[] {
  const words = name.split(/[-_?]+/).filter(Boolean);
  return words.length > 0 ? words : [name];
}

export function indefinite(noun: string): string {
  return `${/^(?!uni|us[ae]|one\b)[aeiou]/i.test(noun) ? "an" : "a"} ${noun}`;
}

/** "site A", counting from 0. An ordinal would mislead: "the first floor". */
export function lettered(noun: string, index: number): string {
  return `${noun} ${index < 26 ? String.fromCharCode(65 + index) : index + 1}`;
}
