import { join } from "node:path";
import { expect, test } from "vitest";
import { tree } from "../commands/bench/support.js";
import { loadedBy } from "../support/loaded.js";

const matching = (files: string[], pattern: RegExp) => files.filter((file) => pattern.test(file));

test("learn loads nothing of drift, verify, traces or rules", async () => {
  const files = await loadedBy("learn", "gripper", "--audit", "0");
  expect(matching(files, /report\/compose\./)).toHaveLength(1);
  expect(matching(files, /assess\/.*(drift|verify|adl)\/|lifted\/invariants|traces\/index|report\/adl|skills/)).toEqual(
    [],
  );
});

test("validate loads no planner", async () => {
  const files = await loadedBy("validate", "gripper", "gripper", join(tree({ plan: "" }), "plan"));
  expect(matching(files, /planning\/check\./)).toHaveLength(1);
  expect(matching(files, /planning\/(grounding|search)/)).toEqual([]);
});
