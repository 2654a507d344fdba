import type { z } from "zod";
import { InputError } from "../core/errors.js";
import { clipped } from "../core/text.js";
import type { Source } from "../pddl/index.js";
import { fail } from "../pddl/place.js";

/** A syntax error is shown with its line and column, where the parser tells them. */
export function parseJson(source: Source): unknown {
  try {
    return JSON.parse(source.text);
  } catch (error) {
    const { message } = error as SyntaxError;
    const [, cause, at] = /^(.*?)(?: in JSON)? at position (\d+)/.exec(message) ?? [];
    if (at) fail({ source, at: Number(at) }, `not valid JSON: ${cause[0].toLowerCase()}${cause.slice(1)}`);
    const why = source.text.trim() === "" ? "the file is empty" : message.replace(/\s+/g, " ");
    throw new InputError(`${source.name}: not valid JSON: ${why}`);
  }
}

/** As in `capabilities[2].claims[0].status`. */
export function fieldText(path: readonly PropertyKey[]): string {
  const steps = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${clipped(String(key), 80)}`));
  return steps.join("").replace(/^\./, "");
}

/** Throws an `InputError` that names the file and the first field that does not fit. */
export function checked<Schema extends z.ZodType>(schema: Schema, value: unknown, file: string): z.infer<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  const cause = message.replace(/^Invalid \w+: /, "").replace("received undefined", "but it is missing");
  throw new InputError([file, fieldText(path), clipped(cause, 200)].filter(Boolean).join(": "));
}
