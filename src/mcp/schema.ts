/** As much of an argument's JSON Schema as it takes to offer sample values. */
import { isRecord } from "../core/json.js";

export interface Shape {
  /** The first JSON type other than null, or "". */
  readonly type: string;
  /** The values that the schema lists, if any. */
  readonly choices: readonly unknown[];
}

/** Servers in Python put each enumeration and record behind a `$ref`, and each union in `anyOf`. */
export function shapeOf(schema: unknown, root: unknown): Shape {
  const types: unknown[] = [];
  const choices: unknown[] = [];
  const parts = new Set([schema]);
  // The loop reaches the parts that it adds, each once, so a schema may refer to itself.
  for (const part of parts) {
    if (!isRecord(part)) continue;
    types.push(part.type);
    choices.push("const" in part ? [part.const] : (part.enum ?? []));
    for (const inner of [referred(part.$ref, root), part.allOf, part.anyOf, part.oneOf].flat()) parts.add(inner);
  }
  return {
    type: String(types.flat().find((type) => type && type !== "null") ?? ""),
    choices: [...new Set(choices.flat())],
  };
}

/** Follows a JSON Pointer within the schema. A reference to anywhere else is not fetched. */
function referred(reference: unknown, root: unknown): unknown {
  if (typeof reference !== "string" || !reference.startsWith("#/")) return undefined;
  const keys = reference
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
  return keys.reduce((at, key) => (at as Record<string, unknown> | undefined)?.[key], root);
}
