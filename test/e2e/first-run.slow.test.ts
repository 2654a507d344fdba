import { expect, test } from "vitest";
import { assay, scratch, shell, textOf } from "../support/cli.js";

test("init, the command that it prints, and the exit codes of a first session", async () => {
  const cwd = scratch();
  const { stdout } = await assay(["init", "my robot", "--language", "python"], { cwd });
  const command = `${stdout.trim().split("\n").at(-1)} --out run`;
  const run = await shell(command, { cwd });
  expect(run).toMatchObject({ code: 0, stdout: expect.stringMatching(/^courier: exact/), stderr: "" });
  expect(textOf(cwd, "run/model.pddl")).toContain("(not (locked ?to))");
  expect(await shell(command, { cwd })).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining("earlier run"),
  });
});
