/** Where the public benchmark files are: under ASSAY_DATA if that is set, or else where `npm run data` puts them. */
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const DOWNLOADS = fileURLToPath(new URL("../downloads", import.meta.url));

/** The folder that holds data/. A download is whole once its list of sources is there. */
export const dataDir: string | undefined =
  process.env.ASSAY_DATA || (existsSync(join(DOWNLOADS, "data/sources.tsv")) ? DOWNLOADS : undefined);

export function data(...path: string[]): string {
  if (!dataDir) throw new Error("no benchmark files: run `npm run data`, or set ASSAY_DATA to a folder with data/");
  return resolve(dataDir, "data", ...path);
}
