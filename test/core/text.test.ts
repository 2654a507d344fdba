import { expect, onTestFinished, test, vi } from "vitest";
import { init } from "../../src/commands/init.js";
import { shellWord } from "../../src/core/text.js";
import { scratch } from "../support/cli.js";

function onWindows(): void {
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("win32");
  onTestFinished(() => platform.mockRestore());
}

test.each([
  [String.raw`C:\Users\ADA~1\agent.ts`, String.raw`C:\Users\ADA~1\agent.ts`],
  [String.raw`it's mine\a&b.pddl`, String.raw`"it's mine\a&b.pddl"`],
  ["my runs\\", String.raw`"my runs\\"`],
  [String.raw`python "my bot\agent.py"`, String.raw`"python ""my bot\agent.py"""`],
])("for cmd.exe, %s is written %s", (word, written) => {
  onWindows();
  expect(shellWord(word)).toBe(written);
});

test("init prints no single quotes on Windows", async () => {
  const directory = `${scratch()}/my bot`;
  onWindows();
  const { command } = await init({ directory });
  expect(command).toContain(`assay learn "${directory}/vocabulary.pddl" "`);
  expect(command).not.toContain("'");
});
