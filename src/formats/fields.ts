/**
 * What the schemas of stored files are made of. One schema serves both directions. Its objects are loose and some of
 * its words are open, so `z.input` is what reading accepts, and `Written` is what this version writes.
 */
import { z } from "zod";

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

export const count = z.int().nonnegative();
export const share = z.number().min(0).max(1);
export const strings = z.array(z.string());

export const part = z.enum(["precondition", "effect"]);
/** As in PDDL: `(at ?from)` or `(not (at ?from))`. */
export const literal = z.string().regex(/^\(not \([^()]+\)\)$|^\([^()]+\)$/, "expected a literal, such as (at ?from)");
