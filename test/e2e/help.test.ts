import { expect, test } from "vitest";
import { loadedBy } from "../support/loaded.js";

/** What the command line itself may load, beside its own folder, and what runs it from source. */
const LIGHT = /^(node_modules\/(commander|tsx|esbuild)\/|[^/]+\/(cli\/|core\/(atom|errors|text)\.|folder\/layout\.))/;

test("assay --help loads no heavy module", async () => {
  const files = await loadedBy("--help");
  expect(files).toContainEqual(expect.stringMatching(/cli\/commands\./));
  expect(files.filter((file) => !LIGHT.test(file))).toEqual([]);
});
