import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../core/errors.js";
import { failToRead } from "../pddl/source.js";

const byName = new Intl.Collator("en", { numeric: true }).compare;
/** What file managers and editors leave in a folder. */
const LITTER = /^\.|~$|^(thumbs\.db|desktop\.ini)$/i;

/** The files that `--trace` names, each once. A folder stands for the files in it, but not for those in its subfolders. */
export function traceFiles(paths: readonly string[]): string[] {
  return [...new Set(paths.flatMap((path) => (isFolder(path) ? filesIn(path) : path)))];
}

/** Such a trace can be read only once. */
export function isPipe(path: string): boolean {
  return existsSync(path) && statSync(path).isFIFO();
}

function isFolder(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
  } catch (error) {
    return failToRead(path, error);
  }
}

function filesIn(folder: string): string[] {
  let names: string[];
  try {
    names = readdirSync(folder).filter((name) => !LITTER.test(name));
  } catch (error) {
    return failToRead(folder, error);
  }
  const files = names.sort(byName).map((name) => join(folder, name));
  const own = files.filter((path) => !isFolder(path));
  if (own.length > 0) return own;
  throw new InputError(
    `${folder}: this folder holds no trace file${files.length > 0 ? `; name one of its subfolders, such as ${files[0]}` : ""}`,
  );
}
