/** Says in words why a value does not fit its format. */
import type { z } from "zod";
import { InputError } from "../core/errors.js";
import { isRecord } from "../core/json.js";
import { clipped } from "../core/text.js";

/** As in `capabilities[2].claims[0].status`. */
export function fieldText(path: readonly PropertyKey[]): string {
  const steps = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${clipped(String(key), 80)}`));
  return steps.join("").replace(/^\./, "");
}

/** The first field that does not fit, and why. */
export function misfit({ issues: [{ path, message }] }: z.ZodError): string {
  const cause = message.replace(/^Invalid \w+: /, "").replace("received undefined", "but it is missing");
  return [fieldText(path), clipped(cause, 200)].filter(Boolean).join(": ");
}

/** Throws an `InputError` that names the file and the misfit. */
export function checked<Schema extends z.ZodType>(schema: Schema, value: unknown, file: string): z.infer<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new InputError(`${file}: ${misfit(result.error)}`);
}

/** The complaint, if a later release wrote `value`. */
export function tooNew(value: unknown, version: number): string | undefined {
  if (!(isRecord(value) && typeof value.format === "number" && value.format > version)) return undefined;
  return `has format ${value.format}, and this version reads format ${version}; upgrade agent-assay`;
}
