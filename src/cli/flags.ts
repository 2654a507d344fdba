/** Turns a schema of options into a command's flags, with their help. */
import { type Command, InvalidArgumentError, Option } from "commander";
import type { z } from "zod";
import { InputError } from "../core/errors.js";
import { type Flag, flag, flagOf, toggle } from "../core/options.js";

type Switch = z.ZodOptional<typeof toggle>;

export const json = (help: string): Switch => flag("--json", help, toggle.optional());
export const quiet = (help = "show no progress"): Switch => flag("--quiet", help, toggle.optional());

/** Returns a function that gives the flags that were typed, under the schema's names. The command fills in the rest. */
export function addFlags(command: Command, schema: z.ZodObject): () => Record<string, unknown> {
  const attributes = Object.entries<z.ZodType>(schema.shape).map(([name, field]) => {
    const options = optionsOf(field);
    for (const option of options) command.addOption(option);
    return [name, options[0].attributeName()];
  });
  return () =>
    Object.fromEntries(
      attributes
        .filter(([, attribute]) => command.getOptionValueSource(attribute) === "cli")
        .map(([name, attribute]) => [name, command.getOptionValue(attribute)]),
    );
}

function optionsOf(field: z.ZodType): Option[] {
  const { usage, help, group, negation, read, choices, conflicts = [], hidden = false } = flagOf(field);
  const option = new Option(usage, help).conflicts([...conflicts]).hideHelp(hidden);
  if (choices) option.choices(choices);
  if (read) option.argParser(parserOf(read));
  const absent = field.safeParse(undefined);
  option.makeOptionMandatory(!absent.success);
  if (option.required && absent.data !== undefined && !/\bdefault\b/.test(help))
    option.default(absent.data, choices ? undefined : String(absent.data));
  const options = negation ? [option, new Option(usage.replace("--", "--no-"), negation)] : [option];
  return group ? options.map((one) => one.helpGroup(group)) : options;
}

function parserOf(read: NonNullable<Flag["read"]>): (written: string, earlier: unknown) => unknown {
  return (written, earlier) => {
    try {
      return read(written, earlier as never);
    } catch (error) {
      throw error instanceof InputError ? new InvalidArgumentError(error.message) : error;
    }
  };
}
