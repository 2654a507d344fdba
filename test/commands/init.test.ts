import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { type InitOptions, init } from "../../src/commands/init.js";
import { InputError } from "../../src/core/errors.js";
import { loadSource, readProblem, readVocabulary } from "../../src/pddl/index.js";
import { open, scratch } from "../agents/support.js";

test.each([undefined, "python"] as const)("the command for language %s names a working agent", async (language) => {
  const { files, command } = await init({ directory: join(scratch(), "new", "it's $HOME"), language });
  const words = execFileSync("sh", ["-c", `printf '%s\\n' ${command}`], { encoding: "utf8" }).split("\n");
  expect(words.slice(0, 5)).toEqual(["assay", "learn", files[0], files[1], `--agent-${language ? "cmd" : "module"}`]);
  const vocabulary = readVocabulary(await loadSource(files[0]));
  const problem = readProblem(await loadSource(files[1]), vocabulary);
  const interview = await open(language ? { command: words[5] } : { module: words[5] }, { vocabulary });
  const plan = ["office", "store"].map((room) => ["move", "hall", room]);
  const query = { objects: Object.fromEntries(problem.objects), state: problem.init, plan };
  expect(await interview.ask([{ purpose: "learn", query }])).toMatchObject([{ answer: { executed: 1 } }]);
});

test("nothing is written if one of the files exists", async () => {
  const directory = scratch();
  writeFileSync(join(directory, "agent.ts"), "mine");
  await expect(init({ directory })).rejects.toThrow("agent.ts: already exists");
  expect(readdirSync(directory)).toEqual(["agent.ts"]);
  expect(readFileSync(join(directory, "agent.ts"), "utf8")).toBe("mine");
});

test("a file in place of the folder and an unknown language are bad input", async () => {
  const directory = join(scratch(), "file");
  writeFileSync(directory, "");
  await expect(init({ directory })).rejects.toBeInstanceOf(InputError);
  await expect(init({ directory, language: "cobol" as InitOptions["language"] })).rejects.toThrow(
    "typescript or python",
  );
});
