import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readHeader } from "../../src/formats/model-header.js";
import { plan } from "../../src/index.js";
import { root, scratch, textOf } from "../support/cli.js";

const RELEASED = join(root, "test/released");
const problem = join(RELEASED, "sources/lamps/problem.pddl");

test.each([
  ["learn/model.pddl", "exact", false],
  ["learn/model.safe.pddl", "safe", false],
  ["discover/model.pddl", "partial", true],
  ["discover/model.safe.pddl", "safe", true],
  ["track/model.pddl", "partial", false],
  ["track/model.safe.pddl", "safe", false],
  ["model-header-1/model.pddl", "exact", false],
  ["model-header-1/model.safe.pddl", "safe", false],
])("the released %s is %s, also in capitals with CRLF", (file, status, discovered) => {
  const text = textOf(RELEASED, file);
  for (const variant of [text, text.toUpperCase().replaceAll("\n", "\r\n")])
    expect(readHeader(variant)).toMatchObject({ class: "strips", status, discovered });
});

/** Plans in the sample after an edit, with its safe model beside it. */
async function outcome(from: string | RegExp, to: string): Promise<string> {
  const model = scratch();
  const sample = (file: string): string => textOf(RELEASED, "model-header-1", file);
  writeFileSync(join(model, "model.pddl"), sample("model.pddl").replace(from, to));
  writeFileSync(join(model, "model.safe.pddl"), sample("model.safe.pddl"));
  const { modelStatus, guarantee } = await plan({ model, problem });
  return `${modelStatus} ${guarantee?.status}`;
}

test.each([
  [/; Learned.*/, "", "exact guaranteed"],
  ["status=exact", "status=exact later=field", "exact guaranteed"],
  ["status=exact", "status=partial", "partial guaranteed"],
  ["discovered=false", "discovered=true", "partial unknown"],
  ["class=strips", "class=adl", "partial unknown"],
  ["class=strips status=exact", "class=adl status=tested", "tested unknown"],
  ["class=strips status=exact", "class=noisy status=safe", "partial unknown"],
  ["status=exact", "status=perfect", "partial unknown"],
  ["format=1", "format=2", "partial unknown"],
  [/^;.*/gm, "", "given undefined"],
])("plan goes by the header line: %s as %j is %s", async (from, to, expected) => {
  expect(await outcome(from, to)).toBe(expected);
});
