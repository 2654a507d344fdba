import { Command } from "commander";
import { expect, test } from "vitest";
import { z } from "zod";
import { COMMANDS } from "../../src/cli/commands.js";
import { addFlags } from "../../src/cli/flags.js";
import { checked, flag, listOf, positive, texts, toggle, whole } from "../../src/core/options.js";

const schema = z.object({
  retries: flag("--retries <n>", "after a failure", whole(0, 1000).default(2)),
  timeLimit: flag("--time-limit <seconds>", "for one job", positive.optional()),
  sizes: flag("--sizes <list>", "of the jobs", listOf(whole(1)).optional()),
  traces: flag("--trace <file>", "may be repeated", texts.optional()),
  baseline: flag("--no-baseline", "leave it out", toggle.default(true)),
});

test("defaults fill in what is absent or null, and other options pass through", () => {
  const given = { retries: null, timeLimit: Infinity, model: "m" };
  expect(checked(schema, given)).toEqual({ retries: 2, timeLimit: Infinity, baseline: true, model: "m" });
});

test.each([
  [{ retries: 1.5 }, "--retries must be a whole number from 0 to 1,000, not 1.5"],
  [{ timeLimit: Number.NaN }, "--time-limit, in seconds, must be a positive number, not NaN"],
  [{ sizes: [3, 0] }, "each of --sizes must be a whole number, 1 or more, not 0"],
])("refuses %j", (given, message) => {
  expect(() => checked(schema, given)).toThrow(message);
});

test("the help shows a default, but only the flags that were typed are passed on", () => {
  const command = new Command();
  const typed = addFlags(command, schema);
  expect(command.helpInformation()).toContain("after a failure (default: 2)");
  command.parse(["--trace", "a", "--trace", "b"], { from: "user" });
  expect(typed()).toStrictEqual({ traces: ["a", "b"] });
});

// A command's flags load only when it is named, so nothing else would notice a field without a flag.
test("every field of every command is a flag", async () => {
  for (const [name, { load }] of Object.entries({ ...COMMANDS, ...COMMANDS.llm.commands })) {
    if (!load) continue;
    const [command, { flags }] = [new Command(), await load()];
    addFlags(command, flags);
    expect(command.options.length, name).toBeGreaterThanOrEqual(Object.keys(flags.shape).length);
  }
});
