import { InputError } from "../core/errors.js";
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
