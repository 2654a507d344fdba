/** The games and docs/simulators.md, from a copy of the package that sits under node_modules. */
import { cpSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { assessmentIn, launch, root, scratch, textOf } from "../support/cli.js";

/** Gives the project's folder, and a function that runs `assay discover` there. */
function project() {
  const cwd = scratch();
  const home = join(cwd, "node_modules/agent-assay");
  for (const name of ["package.json", "simulators"]) cpSync(join(root, name), join(home, name), { recursive: true });
  cpSync(resolve(root, process.env.ASSAY_DIST ?? "dist"), join(home, "dist"), { recursive: true });
  symlinkSync(join(root, "node_modules"), join(home, "node_modules"));
  async function discover(...args: string[]) {
    const command = [join(home, "dist/cli/main.js"), "discover", ...args, "--out", "out"];
    const { code, stderr } = await launch(process.execPath, command, { cwd }).done;
    expect(code, stderr).toBe(0);
    return assessmentIn(join(cwd, "out"));
  }
  return { cwd, discover };
}

test.each([
  ["zelda", 6, 200],
  ["escape", 4, 200],
  ["pasta", 3, 800],
  ["snowman", 7, 800],
])("%s has %i capabilities, found in at most %i queries and each drawn", async (name, count, most) => {
  const { cwd, discover } = project();
  const { capabilities, cost } = await discover(name);
  expect(capabilities).toHaveLength(count);
  expect(cost.queries).toBeLessThanOrEqual(most);
  expect(textOf(cwd, "out/report.html").match(/class="scenes"/g)).toHaveLength(count);
});

test("a game's agent serves as a module", async () => {
  const game = "node_modules/agent-assay/simulators/zelda";
  const { capabilities } = await project().discover(
    `${game}/vocabulary.pddl`,
    "--agent-module",
    `${game}/rule-agent.ts`,
  );
  expect(capabilities).toHaveLength(6);
});

test("the kettle of the page is discovered", async () => {
  const { cwd, discover } = project();
  const block = (language: string): string =>
    textOf(root, "docs/simulators.md").split(`\`\`\`${language}\n`)[1].split("```")[0];
  writeFileSync(join(cwd, "kettle.ts"), block("ts"));
  writeFileSync(join(cwd, "kettle.pddl"), block("lisp"));
  const { capabilities } = await discover("kettle.pddl", "--agent-module", "kettle.ts");
  expect(capabilities.map(({ example }) => example.added).sort()).toEqual([[["hot", "kettle"]], [["warm", "kettle"]]]);
});
