/** Control characters but tab and line feed, and the marks that break a line or reorder it. */
const HARMFUL = /[^\P{Cc}\t\n]|[\p{Bidi_Control}\u2028\u2029]/gu;

/** Text that cannot drive a terminal: controls are spelled out, as in `\u001b`. */
export function printable(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(HARMFUL, spelledOut);
}

/** Likewise for a name or a remark within a line, which must not pass for a line of ours. */
export function oneLine(text: string): string {
  return printable(text).replaceAll("\n", "\\n").replaceAll("\t", "\\t");
}

function spelledOut(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Keeps both ends of a long text, about `limit` characters in all. Its middle may already lack `missing` more. */
export function clipped(text: string, limit: number, missing = 0): string {
  if (text.length <= limit) return text;
  const half = Math.floor(limit / 2);
  return `${text.slice(0, half)} ... (${text.length + missing - 2 * half} more characters) ... ${text.slice(-half)}`;
}

/** Quoted, if need be, so that this platform's shell takes it as one word: cmd.exe, or a POSIX shell. */
export function shellWord(word: string): string {
  if (process.platform !== "win32") return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  // A doubled quote keeps cmd.exe inside the quotes. Backslashes before a quote would escape it.
  return /^[\w@+:./\\~-]+$/.test(word) ? word : `"${word.replace(/(\\+)(?="|$)/g, "$1$1").replaceAll('"', '""')}"`;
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
