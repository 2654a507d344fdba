import { existsSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";

/** `assay-out/NAME`, or the first of `NAME-2`, `NAME-3` and so on that is free. To resume, the last one taken. */
export function defaultFolder(input: string, resume: boolean): string {
  const stem = basename(input, extname(input));
  const name = stem === "domain" || stem === "vocabulary" ? basename(dirname(resolve(input))) || stem : stem;
  const path = (number: number): string => join("assay-out", number > 1 ? `${name}-${number}` : name);
  let number = 1;
  while (existsSync(path(number))) number++;
  return path(resume ? Math.max(1, number - 1) : number);
}
