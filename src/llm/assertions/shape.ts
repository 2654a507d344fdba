/** The shape of a JSON value, in a small part of JSON Schema. Any other keyword is refused, so none is silently ignored. */
import { z } from "zod";
import { isObject } from "../table/table.js";

const TYPES = ["object", "array", "string", "number", "integer", "boolean", "null"] as const;
const DEEPEST = 10;

export interface Shape {
  readonly type?: (typeof TYPES)[number];
  readonly enum?: readonly (string | number | boolean | null)[];
  readonly required?: readonly string[];
  readonly properties?: Readonly<Record<string, Shape>>;
  readonly additionalProperties?: boolean;
  readonly items?: Shape;
  readonly minItems?: number;
  readonly maxItems?: number;
}

function schemaOfDepth(depth: number): z.ZodType<Shape> {
  const inner = depth > 1 ? schemaOfDepth(depth - 1) : z.never(`a shape may be at most ${DEEPEST} deep`);
  return z.strictObject({
    type: z.enum(TYPES).optional(),
    enum: z.array(z.union([z.string(), z.number(), z.boolean(), z.null()])).optional(),
    required: z.array(z.string()).optional(),
    properties: z.record(z.string(), inner).optional(),
    additionalProperties: z.boolean().optional(),
    items: inner.optional(),
    minItems: z.int().min(0).optional(),
    maxItems: z.int().min(0).optional(),
  });
}

export const shapeSchema = schemaOfDepth(DEEPEST);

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
