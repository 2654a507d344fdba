/** `npm run data`: downloads the public benchmark files, and makes the files that are derived from them. */
import { copyFileSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { Command } from "commander";
import { derive, derivedFiles } from "./download/derive.js";
import { fetchSources, readSources } from "./download/sources.js";
import { DOWNLOADS } from "./support/data.js";

interface Options {
  readonly from: string;
  readonly out: string;
  readonly sources: string;
}

function download({ from, out, sources: list }: Options): void {
  const root = resolve(out, "data");
  const sources = readSources(list);
  const derived = derivedFiles(root, new Set(sources.map(({ file }) => file)));
  // The list is copied last, so it marks a whole download.
  const copy = join(root, "sources.tsv");
  const current = existsSync(copy) && readFileSync(copy).equals(readFileSync(list));
  if (!current) for (const path of [copy, ...derived.map(({ path }) => path)]) rmSync(path, { force: true });
  const missing = sources.filter(({ file }) => !current || !existsSync(join(root, file)));
  fetchSources(missing, from, root);
  copyFileSync(list, copy);
  const failures = derive(derived);
  console.log(`${root} holds ${sources.length} public files and ${derived.length - failures} derived from them.`);
  console.log("judges/ is not downloaded: see docs/benchmarks/README.md.");
  if (failures > 0) throw new Error(`${failures} derived files are missing. Mend the cause, and run this again.`);
}

const command = new Command("npm run data --")
  .description("Download the public benchmark files at their pinned commits, and make the derived files.")
  .option("--from <url>", "the Git host or folder that has each repository as OWNER/NAME", "https://github.com")
  .option("--out <folder>", "where to put data/; set ASSAY_DATA to any other than the default", DOWNLOADS)
  .option("--sources <file>", "the list of files", fileURLToPath(new URL("download/sources.tsv", import.meta.url)))
  .parse();
try {
  download(command.opts<Options>());
} catch (error) {
  command.error(`error: ${(error as Error).message}`);
}
