import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { causeOf, InputError } from "../core/errors.js";
import { LIMITS, MAX_BYTES } from "./limits.js";

/** A text, with the name that messages give it. */
export interface Source {
  name: string;
  text: string;
  /** Where the text begins, if it is a piece of a longer file. */
  origin?: { readonly line: number; readonly column: number };
}

const CAUSES = new Map([
  ["ENOENT", "no such file"],
  ["ENOTDIR", "no such file"],
  ["EISDIR", "expected a file, but this is a folder"],
  ["EACCES", "no permission to read it"],
]);

export function checkSize(name: string, size: number): void {
  if (size > MAX_BYTES) throw new InputError(`${name}: larger than the limit of ${LIMITS.megabytes} MB`);
}

/** Reads a file or a pipe as UTF-8. */
export async function loadSource(path: string): Promise<Source> {
  try {
    checkSize(path, (await stat(path)).size);
    // A pipe has no size, so reading stops one byte past the limit: `end` is inclusive.
    const bytes = await buffer(createReadStream(path, { end: MAX_BYTES }));
    checkSize(path, bytes.length);
    return { name: path, text: new TextDecoder().decode(bytes) };
  } catch (error) {
    failToRead(path, error);
  }
}

/** Throws an error of the file system as an `InputError`, and any other as it is. */
export function failToRead(path: string, error: unknown): never {
  const { code } = error as NodeJS.ErrnoException;
  if (code === undefined) throw error;
  throw new InputError(`${path}: ${CAUSES.get(code) ?? `cannot be read (${causeOf(error as Error)})`}`, {
    cause: error,
  });
}
