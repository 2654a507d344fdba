/** Which JSON values fit a shape. */
import type { Shape } from "../../formats/llm/criteria.js";
import { isObject } from "../table/table.js";

function hasType(value: unknown, type: Shape["type"]): boolean {
  if (type === "integer") return Number.isInteger(value);
  return type === undefined || type === (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);
}

export function fits(value: unknown, shape: Shape): boolean {
  const {
    required = [],
    properties = {},
    additionalProperties = true,
    items,
    minItems = 0,
    maxItems = Infinity,
  } = shape;
  if (!hasType(value, shape.type) || (shape.enum && !shape.enum.some((one) => one === value))) return false;
  if (Array.isArray(value)) {
    return value.length >= minItems && value.length <= maxItems && (!items || value.every((item) => fits(item, items)));
  }
  if (!isObject(value)) return true;
  return (
    required.every((key) => Object.hasOwn(value, key)) &&
    Object.keys(value).every((key) =>
      Object.hasOwn(properties, key) ? fits(value[key], properties[key]) : additionalProperties,
    )
  );
}

/** True only if every value that fits `strong` fits `weak`. It may miss some such pairs. */
export function narrows(strong: Shape, weak: Shape): boolean {
  if (strong.enum) return strong.enum.every((value) => !fits(value, strong) || fits(value, weak));
  const own = new Map(Object.entries(strong.properties ?? {}));
  const others = new Map(Object.entries(weak.properties ?? {}));
  const closed = strong.additionalProperties === false && [...own.keys()].every((key) => others.has(key));
  return (
    !weak.enum &&
    (!weak.type || weak.type === strong.type || (weak.type === "number" && strong.type === "integer")) &&
    (weak.required ?? []).every((key) => strong.required?.includes(key)) &&
    [...others].every(([key, shape]) => narrows(own.get(key) ?? {}, shape)) &&
    (weak.additionalProperties !== false || closed) &&
    (!weak.items || narrows(strong.items ?? {}, weak.items)) &&
    (strong.minItems ?? 0) >= (weak.minItems ?? 0) &&
    (strong.maxItems ?? Infinity) <= (weak.maxItems ?? Infinity)
  );
}
