/**
 * What the schemas of stored files are made of. One schema serves both directions. Its objects are loose and some of
 * its words are open, so `z.input` is what reading accepts, and `Written` is what this version writes.
 */
import { z } from "zod";
import { isTuple } from "../core/json.js";

type Closed<T> = T extends readonly unknown[]
  ? { readonly [K in keyof T]: Closed<T[K]> }
  : T extends object
    ? { readonly [K in keyof T as unknown extends T[K] ? never : K]: Closed<Exclude<T[K], undefined>> }
    : T;

/** Read-only throughout, and without the unknown fields that a loose object lets through. */
export type Written<Schema extends z.ZodType> = Closed<z.output<Schema>>;

/** One of these words when written, and any when read, since a later release may add some. */
export function word<Known extends string>(): z.ZodType<Known, string> {
  return z.string() as z.ZodType as z.ZodType<Known, string>;
}

/** Checks a value without copying it. So its fields keep their order, on which a checksum depends. */
export function unchanged<Schema extends z.ZodType>(schema: Schema): z.ZodType<Written<Schema>> {
  return z.custom<Written<Schema>>((value) => schema.safeParse(value).success);
}

/** A JSON Lines file: a header that has a `format`, and then one entry a line. `io/log.ts` reads and writes them. */
export interface LogFormat<Header = unknown, Entry = unknown> {
  /** For messages, as in "the journal". */
  readonly name: string;
  readonly version: number;
  /** How a header begins. A first line that was cut short is repaired only if it begins so. */
  readonly start: string;
  readonly header: z.ZodType<Header>;
  readonly entry: z.ZodType<Entry>;
  /** What to tell the user of a line that does not fit. */
  badHeader(cause: string): string;
  badEntry(cause: string, line?: Readonly<Record<string, unknown>>): string;
}

export const count = z.int().nonnegative();
export const share = z.number().min(0).max(1);
export const strings = z.array(z.string());

/** An atom or a step, and a list of them. A journal holds millions, so zod does not walk or copy them. */
export const tuple = z.custom<string[]>(isTuple, "expected a list of strings");
export const tuples = z.custom<string[][]>(
  (value) => Array.isArray(value) && value.every(isTuple),
  "expected a list of lists of strings",
);

export const part = z.enum(["precondition", "effect"]);
/** As in PDDL: `(at ?from)` or `(not (at ?from))`. */
export const literal = z.string().regex(/^\(not \([^()]+\)\)$|^\([^()]+\)$/, "expected a literal, such as (at ?from)");
