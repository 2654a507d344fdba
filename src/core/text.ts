// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes start with the escape character
const COLOUR = /\u001b\[[0-9;]*m/g;
/** Control characters but tab and line feed, and the marks that break a line or reorder it. */
const HARMFUL = /[^\P{Cc}\t\n]|[\p{Bidi_Control}\u2028\u2029]/gu;

/** Text that cannot drive a terminal: colours are dropped, and other controls are spelled out, as in `\u001b`. */
export function printable(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(COLOUR, "")
    .replace(HARMFUL, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Keeps both ends of a long text, about `limit` characters in all. */
export function clipped(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const half = Math.floor(limit / 2);
  return `${text.slice(0, half)} ... (${text.length - 2 * half} more characters) ... ${text.slice(-half)}`;
}

/** Quoted, if need be, so that a POSIX shell takes it as one word. */
export function shellWord(word: string): string {
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? singular : plural}`;
}

/** A table for a terminal, a line a row. The first `flushLeft` columns are flush left, and the others flush right. */
export function aligned(rows: readonly (readonly string[])[], flushLeft = Infinity, indent = ""): string {
  const flat = rows.map((row) => row.map((cell) => cell.replace(/\s+/g, " ")));
  const widths = flat[0].map((_, at) => flat.reduce((most, row) => Math.max(most, row[at].length), 0));
  const padded = (cell: string, at: number): string =>
    at < flushLeft ? cell.padEnd(widths[at]) : cell.padStart(widths[at]);
  return flat.map((row) => (indent + row.map(padded).join("  ")).trimEnd()).join("\n");
}
