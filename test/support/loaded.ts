import { join, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { tree } from "../commands/bench/support.js";
import { assay, linesOf, root } from "./cli.js";

/** The files that a command loads, from the project's root. */
export async function loadedBy(...args: string[]): Promise<string[]> {
  const folder = tree({
    "register.mjs": `import { register } from "node:module"; register("./hooks.mjs", import.meta.url);`,
    "hooks.mjs": `import { appendFileSync } from "node:fs";
      export function load(url, context, next) {
        appendFileSync(new URL("loaded", import.meta.url), url + "\\n");
        return next(url, context);
      }`,
  });
  const env = { NODE_OPTIONS: `--import ${pathToFileURL(join(folder, "register.mjs"))}` };
  await assay(args, { env, cwd: folder });
  const base = pathToFileURL(root + sep).href.replace(/\/+$/, "/");
  return linesOf(folder, "loaded")
    .filter((url) => url.startsWith("file:"))
    .map((url) => url.replace(base, "").replace(/.*node_modules\//, "node_modules/"));
}
