import { oneLine, printable } from "../core/text.js";

const REFRESH_MILLISECONDS = 100;
const ERASE_LINE = "\r\u001b[K";

let statusShown = false;
let lastStatus = 0;

/** A result, on stdout. */
export function print(text: string): void {
  clearStatus();
  process.stdout.write(`${printable(text)}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** A remark or an error, on stderr. */
export function note(text: string): void {
  clearStatus();
  process.stderr.write(`${printable(text)}\n`);
}

export function warn(text: string): void {
  note(`assay: ${text}`);
}

/** A line of progress that replaces the last one. Only a terminal gets it. */
export function status(text: string): void {
  if (!process.stderr.isTTY || Date.now() - lastStatus < REFRESH_MILLISECONDS) return;
  [statusShown, lastStatus] = [true, Date.now()];
  process.stderr.write(ERASE_LINE + oneLine(text).slice(0, (process.stderr.columns || 80) - 1));
}

function clearStatus(): void {
  if (statusShown) process.stderr.write(ERASE_LINE);
  statusShown = false;
}

export { counted } from "../core/text.js";
