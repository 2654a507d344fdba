/** The import check of `npm run lint`, on small source trees. */
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { launch, root, scratch } from "./support/cli.js";

function check(files: Record<string, string>) {
  const cwd = scratch();
  for (const [name, text] of Object.entries(files)) {
    const path = join(cwd, "src", name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
  return launch(process.execPath, [join(root, ".ci/check-imports.mjs")], { cwd }).done;
}

test("each cycle of files or folders is named, whatever its depth and the kind of import", async () => {
  const { code, stderr } = await check({
    "evidence/a.ts": 'import type { B } from "./b.js";',
    "evidence/b.ts": 'export type B = import("./c.js").C;',
    "evidence/c.ts": 'export * as a from "./a.js";',
    // No file is on a cycle here, but the folders are.
    "llm/deep/x/one.ts": 'await import("../y/one.js");',
    "llm/deep/y/two.ts": 'export type { Two } from "../x/two.js";',
    "report/top.ts": 'import "./part/one.js";',
    "report/part/two.ts": 'import "../top.js";',
    // Two ways to one file are no cycle.
    "core/a.ts": 'import "./b.js"; import "./c.js";',
    "core/b.ts": 'import "./c.js";',
  });
  expect([code, stderr.match(/(?<=^A cycle: ).*/gm)?.sort()]).toEqual([
    1,
    [
      "src/evidence/a.ts -> src/evidence/b.ts -> src/evidence/c.ts -> src/evidence/a.ts",
      "src/llm/deep/x -> src/llm/deep/y -> src/llm/deep/x",
      "src/report/top.ts -> src/report/part -> src/report/top.ts",
    ],
  ]);
});

test("the layers that reason do no I/O, and see an agent only through its interface", async () => {
  const { code, stderr } = await check({
    "evidence/good.ts": 'import "../agents/exchange.js";',
    "evidence/bad.ts": 'import "../agents/simulated.js";',
    "lifted/bad.ts": 'import "node:fs";',
    "io/good.ts": 'import "node:fs";',
  });
  expect([code, stderr.trim().split("\n")]).toEqual([
    1,
    [
      expect.stringMatching(/^src\/evidence\/bad.ts: .* only through its interface$/),
      expect.stringMatching(/^src\/lifted\/bad.ts: .* does no I\/O$/),
    ],
  ]);
});

test("a layer imports only those below it, and a model class only through its index", async () => {
  const { code, stderr } = await check({
    "evidence/one/space.ts": 'import "../../pddl/index.js";',
    "assess/one/index.ts": 'import "../../evidence/one/space.js"; import "./deep/ask.js";',
    "assess/two/index.ts": 'import "../one/index.js";',
    "commands/good.ts": 'import "../assess/one/index.js";',
    "commands/bad.ts": 'import "../assess/one/deep/ask.js";',
    "evidence/two/bad.ts": 'import type { Space } from "../one/space.js";',
    "pddl/deep/bad.ts": 'import "../../traces/index.js";',
  });
  expect([code, stderr.trim().split("\n")]).toEqual([
    1,
    [
      expect.stringMatching(/^src\/commands\/bad.ts: .* only through src\/assess\/one\/index.ts$/),
      expect.stringMatching(/^src\/evidence\/two\/bad.ts: .* only through src\/assess\/one\/index.ts$/),
      expect.stringMatching(/^src\/pddl\/deep\/bad.ts: .* pddl may not import traces$/),
    ],
  ]);
});
