import { join, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { tree } from "../commands/bench/support.js";
import { assay, linesOf, root } from "../support/cli.js";

/** What the command line itself may load, beside its own folder, and what runs it from source. */
const LIGHT = /^(node_modules\/(commander|tsx|esbuild)\/|[^/]+\/(cli\/|core\/(atom|errors|text)\.|folder\/layout\.))/;

test("assay --help loads no heavy module", async () => {
  const folder = tree({
    "register.mjs": `import { register } from "node:module"; register("./hooks.mjs", import.meta.url);`,
    "hooks.mjs": `import { appendFileSync } from "node:fs";
      export function load(url, context, next) {
        appendFileSync(new URL("loaded", import.meta.url), url + "\\n");
        return next(url, context);
      }`,
  });
  const env = { NODE_OPTIONS: `--import ${pathToFileURL(join(folder, "register.mjs"))}` };
  expect((await assay(["--help"], { env })).stdout).toContain("Usage: assay");
  const base = pathToFileURL(root + sep).href.replace(/\/+$/, "/");
  const files = linesOf(folder, "loaded")
    .filter((url) => url.startsWith("file:"))
    .map((url) => url.replace(base, "").replace(/.*node_modules\//, "node_modules/"));
  expect(files).toContainEqual(expect.stringMatching(/cli\/commands\./));
  expect(files.filter((file) => !LIGHT.test(file))).toEqual([]);
});
