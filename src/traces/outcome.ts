// Whether a line of a log says that its step failed. Read as a success, a failed step would refute true preconditions.
import { isRecord } from "../core/json.js";
import { nearestName } from "../core/suggest.js";
import { clipped } from "../core/text.js";

/** With their names in lower case. */
type Fields = Iterable<readonly [string, unknown]>;

const WORKED = ["success", "succeeded", "successful", "ok", "valid", "executed", "worked", "applicable", "allowed"];
const FAILED = ["failed", "failure", "error", "exception", "refused", "rejected", "denied", "exit_code", "returncode"];
const RESULTS = ["status", "result", "outcome"];
const BAD_RESULT = /^\s*(fail|err|den[iy]|refus|reject|block|invalid|illegal|forbid|abort|unsuccess|false)/i;

/** Also as a spreadsheet or a shell script writes it. */
export function truthOf(value: unknown): boolean | undefined {
  const word = typeof value === "object" ? "" : String(value).trim().toLowerCase();
  return word === "true" || word === "1" ? true : word === "false" || word === "0" ? false : undefined;
}

function lowered(record: Record<string, unknown>): Fields {
  return Object.entries(record).map(([key, value]) => [key.toLowerCase(), value]);
}

/** A field that may mean that the step failed, as it would be typed. */
export function hintOfFailure(fields: Fields, nested = false): string | undefined {
  for (const [key, value] of fields) {
    const truth = truthOf(value);
    const hints = FAILED.includes(key)
      ? (truth ?? Boolean(value))
      : RESULTS.includes(key)
        ? value === false || (typeof value === "string" && BAD_RESULT.test(value))
        : truth !== true && (WORKED.includes(key) || (key.length > 4 && nearestName(key, ["success"])));
    if (hints) return `"${key}": ${clipped(value && typeof value === "object" ? "..." : JSON.stringify(value), 40)}`;
    // As in Gymnasium's "info". One level only, so that deep input costs no stack.
    const inner = !nested && isRecord(value) && hintOfFailure(lowered(value), true);
    if (inner) return `${inner} in "${clipped(key, 40)}"`;
  }
  return undefined;
}

export function unclearOutcome(hint: string, changed = false): string {
  return (
    `${changed ? "what the step changed may be noise" : "the step changed nothing"}, and ${hint} may mean that it failed; ` +
    'write "success": false beside its "action" if it did, and "success": true if not'
  );
}
