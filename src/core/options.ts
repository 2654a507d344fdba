/**
 * A command's options are one zod object. Each field holds its type, range and default, and `flag` adds how it is
 * written on the command line. So one line adds an option:
 *
 *     retries: flag("--retries <n>", "after a failure", whole(0, 10).default(2)),
 *
 * The command calls `checked`, its type comes from `Given`, and `cli/flags.ts` makes the flags and their help.
 */
import { z } from "zod";
import { InputError } from "./errors.js";

/** Turns a flag's text into its value, or throws an `InputError`. A repeated flag is given its value so far. */
type Reader = (written: string, earlier: never) => unknown;

export interface Flag {
  /** As commander takes it, such as `--budget <n>`. */
  readonly usage: string;
  /** The field's default is added to it, unless it speaks of one. */
  readonly help: string;
  /** The heading that it stands under. */
  readonly group?: string;
  /** For a switch that also has a `--no-` form, the help of that. */
  readonly negation?: string;
  readonly read?: Reader;
  readonly choices?: readonly string[];
  /** Flags that may not be given with it, in camel case. */
  readonly conflicts?: readonly string[];
  readonly hidden?: boolean;
}

const FLAGS = new WeakMap<z.ZodType, Partial<Flag>>();

/** Looks through wrappers such as `optional` and `default`. */
function known(field: z.ZodType): Partial<Flag> {
  return FLAGS.get(field) ?? ("innerType" in field.def ? known(field.def.innerType as z.ZodType) : {});
}

/** A copy of a field, with a flag that differs in these ways. */
export function amended<Field extends z.ZodType>(field: Field, changes: Partial<Flag>): Field {
  const copy = field.clone();
  FLAGS.set(copy, { ...known(field), ...changes });
  return copy;
}

export function flag<Field extends z.ZodType>(usage: string, help: string, field: Field, more?: Partial<Flag>): Field {
  return amended(field, { usage, help, ...more });
}

export const flagOf = (field: z.ZodType): Flag => known(field) as Flag;

export function group<Shape extends Record<string, z.ZodType>>(heading: string, shape: Shape): Shape {
  const fields = Object.entries(shape).map(([name, field]) => [name, amended(field, { group: heading })]);
  return Object.fromEntries(fields);
}

/** The options as a caller gives them. */
export type Given<Schema extends z.ZodType> = Readonly<z.input<Schema>>;

/** A message repeats these from the flag's placeholder. */
const UNITS = ["seconds", "megabytes"];

/** The options with their defaults filled in. Those outside the schema, such as callbacks, pass through. */
export function checked<Schema extends z.ZodObject, Options extends object>(
  schema: Schema,
  options: Options,
): Options & z.output<Schema> {
  // A caller in plain JavaScript may write null for an option that it leaves out.
  const given = Object.keys(schema.shape).map((name) => [name, Reflect.get(options, name) ?? undefined]);
  const result = schema.safeParse(Object.fromEntries(given));
  if (result.success) return { ...options, ...result.data };
  const [{ path, message }] = result.error.issues;
  const [name, placeholder] = flagOf(schema.shape[String(path[0])]).usage.split(/[ <>]+/);
  const unit = UNITS.includes(placeholder) ? `, in ${placeholder},` : "";
  throw new InputError(`${path.length > 1 ? "each of " : ""}${name}${unit} ${message}`);
}

export function readWhole(written: string): number {
  if (!/^[+-]?\d+$/.test(written.trim())) throw new InputError("It must be a whole number, in digits alone.");
  return Number(written);
}

/** Reads any finite number that `fits`. `kind` says which in words. */
export function numberReader(kind: string, fits: (value: number) => boolean = () => true): Reader {
  return (written) => {
    const value = Number(written);
    if (written.trim() === "" || !Number.isFinite(value) || !fits(value)) throw new InputError(`It must be ${kind}.`);
    return value;
  };
}

export const readPositive = numberReader("a number above 0, such as 1.5", (value) => value > 0);
const readDecimal = numberReader("a number, such as 0.05");

const mustBe = (what: string): { error: (issue: { input?: unknown }) => string } => ({
  error: ({ input }) => `must be ${what}, not ${input}`,
});

export type NumberField = z.ZodCustom<number, number>;

/** `range` says in words what `fits` accepts. `z.number` would refuse Infinity, which as a limit means none. */
export function number(range: string, fits: (value: number) => boolean, read: Reader = readDecimal): NumberField {
  const field = z.custom<number>((value) => typeof value === "number" && fits(value), mustBe(range));
  return amended(field, { read });
}

export function whole(least = -Infinity, most = Infinity): NumberField {
  // `toLocaleString` would load the locale's data at every start.
  const to = String(most).replace(/\B(?=(\d{3})+$)/g, ",");
  const range = most < Infinity ? ` from ${least} to ${to}` : least > -Infinity ? `, ${least} or more` : "";
  const fits = (value: number): boolean => Number.isSafeInteger(value) && value >= least && value <= most;
  return number(`a whole number${range}`, fits, readWhole);
}

/** For an option that a program may set to any number, though its flag takes only what `read` does. */
export const anyNumber = (read: Reader): NumberField => number("a number", () => true, read);

export const positive = number("a positive number", (value) => value > 0, readPositive);

export function choice<const Word extends string>(choices: readonly Word[]): z.ZodEnum<{ [Key in Word]: Key }> {
  const words = choices.length === 2 ? choices.join(" or ") : `one of ${choices.join(", ")}`;
  return amended(z.enum(choices, mustBe(words)), { choices });
}

export const toggle = z.coerce.boolean<boolean>();
export const text = z.string("must be text");

export function listOf<Item extends z.ZodType>(item: Item, read?: Reader): z.ZodReadonly<z.ZodArray<Item>> {
  return amended(z.array(item, "must be a list").readonly(), { read });
}

/** Its flag may be repeated. */
export const texts = listOf(text, (written, earlier: readonly string[] = []) => [...earlier, written]);
