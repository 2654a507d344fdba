export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The object that `text` spells in JSON, if it spells one. */
export function parseRecord(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Whether `value` has the shape of an atom or a step. */
export function isTuple(value: unknown): value is string[] {
  if (!Array.isArray(value) || value.length === 0) return false;
  for (const item of value) if (typeof item !== "string") return false;
  return true;
}

/** Whether `value` gives each of its keys a type. */
export function isTyping(value: unknown): value is Record<string, string> {
  return isRecord(value) && Object.values(value).every((type) => typeof type === "string");
}

/** How many items a message keeps at each end of a list. */
const END = 200;

const abridged = (_key: string, value: unknown): unknown =>
  Array.isArray(value) && value.length > 2 * END ? [...value.slice(0, END), "...", ...value.slice(-END)] : value;

/** Any value for a message. An agent in this process may return one that JSON cannot spell. */
export function jsonText(value: unknown): string {
  try {
    return JSON.stringify(value, abridged) ?? "nothing";
  } catch {
    return "(a value that is not JSON)";
  }
}
