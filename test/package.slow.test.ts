/** The package as users get it, built from a clone of HEAD so that this checkout's dist/ is left alone. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { expectFailure, expectSuccess } from "./e2e/support.js";
import { assessmentIn, launch, quoted, root, textOf } from "./support/cli.js";

const home = mkdtempSync(join(tmpdir(), "assay-package-"));
const clone = join(home, "clone");
const EXAMPLES = "node_modules/agent-assay/examples";
const exec = (cwd: string, file: string, ...args: string[]) => execFileSync(file, args, { cwd, stdio: "pipe" });

const CONSUMER = `
import { type Assessment, InputError, learn } from "agent-assay";
import { agentFromMcp, type McpAdapter } from "agent-assay/mcp";
import { learnSkills, makeDemonstrations, makeTasks, solveTasks } from "agent-assay/skills";

const learned: Assessment = await learn({ vocabulary: "gripper" });
const refused = await learn({ vocabulary: "missing.pddl" }).catch((error) => error instanceof InputError);
// @ts-expect-error: the types are not \`any\`
void (() => learn({ vocabulary: 1 }));
export const adapted = (adapter: McpAdapter) => agentFromMcp(adapter);
const demonstrations = await makeDemonstrations({ environment: "cover", count: 2 });
await learnSkills({ environment: "cover", demonstrations, updates: 5, workers: 1 });
// With no skills given, this reads the weights in the package.
await solveTasks({ environment: "cover", tasks: await makeTasks({ environment: "cover", count: 1 }) });
console.log(learned.status, refused);
`;

const LLM_CONSUMER = `
import { type JudgeResults, judge } from "agent-assay/llm";

const judged: JudgeResults = await judge({ file: "${EXAMPLES}/llm/judge.jsonl", method: "rouge-l" });
console.log(judged.command);
`;

function tarball(): string {
  symlinkSync(join(root, "node_modules"), join(clone, "node_modules"));
  exec(clone, "npm", "pack", "--pack-destination", home);
  return join(home, readdirSync(home).find((name) => name.endsWith(".tgz")) ?? expect.unreachable());
}

beforeAll(() => void exec(home, "git", "clone", "--quiet", root, clone));
afterAll(() => rmSync(home, { recursive: true, force: true }));

describe.each([
  { route: "git", optional: true, source: () => `git+${pathToFileURL(clone)}` },
  { route: "tarball", optional: false, source: tarball },
])("from $route, with optional dependencies: $optional", ({ route, optional, source }) => {
  const cwd = join(home, `Zoë's ${route} project`);
  const assay = (command: string) => launch(join(cwd, "node_modules/.bin/assay"), command.split(" "), { cwd }).done;
  const expectReport = (out: string, text: string) => expect(textOf(cwd, out, "report.html")).toContain(text);

  beforeAll(() => {
    mkdirSync(cwd);
    writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
    const flags = ["--prefer-offline", "--no-audit", "--no-fund", ...(optional ? [] : ["--omit=optional"])];
    exec(cwd, "npm", "install", ...flags, source());
    expect(existsSync(join(cwd, "node_modules/z3-solver"))).toBe(optional);
  });

  test("learn questions a TypeScript module on two workers, and report writes the page again", async () => {
    const { stdout } = await assay("init courier --json");
    expectSuccess(await assay(`${JSON.parse(stdout).command.replace(/^assay /, "")} --workers 2 --out learned`));
    expect(assessmentIn(join(cwd, "learned"))).toMatchObject({ status: "exact", agent: "external" });
    rmSync(join(cwd, "learned/report.html"));
    expectSuccess(await assay("report learned"));
    expectReport("learned", "locked");
  });

  test("discover plays a bundled game", async () => {
    expectSuccess(await assay("discover zelda --out discovered"));
    expect(assessmentIn(join(cwd, "discovered")).capabilities).toHaveLength(6);
    expectReport("discovered", "monster");
  });

  test("track finds the change, with enough particles for its pool", async () => {
    const flags = "--particles 500000 --workers 2 --out tracked";
    const run = await assay(`track gripper gripper --observations ${EXAMPLES}/track/observations.jsonl ${flags}`);
    expect([run.code, run.stdout], run.stderr).toEqual([1, expect.stringContaining("Change detected")]);
    expectReport("tracked", "now works even when");
  });

  test("bench runs its jobs on two workers", async () => {
    const run = await assay("bench gripper --seeds 2 --no-baseline --workers 2 --out swept --json");
    expectSuccess(run);
    expect(JSON.parse(run.stdout).rows).toMatchObject([{ outcome: "exact" }, { outcome: "exact" }]);
    expectReport("swept", "gripper");
  });

  test("a strict program compiles against the types, and runs", async () => {
    writeFileSync(join(cwd, "consumer.ts"), CONSUMER + (optional ? LLM_CONSUMER : ""));
    const types = ["--types", "node", "--typeRoots", join(root, "node_modules/@types")];
    const flags = ["--strict", "--module", "nodenext", "--target", "es2023", ...types];
    const compiled = await launch(join(root, "node_modules/.bin/tsc"), [...flags, "consumer.ts"], { cwd }).done;
    expect(compiled).toMatchObject({ code: 0, stdout: "" });
    const run = await launch(process.execPath, ["consumer.js"], { cwd }).done;
    expect(run).toEqual({ code: 0, stdout: `exact true\n${optional ? "llm judge\n" : ""}`, stderr: "" });
  });

  test.runIf(route === "tarball")("a plain install brings the MCP client, and init's system runs", async () => {
    const listing = ["init", "lamps", "--mcp", quoted("node", join(root, "test/mcp/server.mjs"), "log")];
    expectSuccess(await launch(join(cwd, "node_modules/.bin/assay"), listing, { cwd }).done);
    const { systemCommand } = JSON.parse((await assay("init robot --json")).stdout);
    expectSuccess(await assay(`${systemCommand.replace(/^assay /, "")} --out system`));
    expect(assessmentIn(join(cwd, "system"))).toMatchObject({ status: "tested", start: "reachable" });
  });

  test.runIf(route === "tarball")("the Python package passes its tests in a fresh environment", async () => {
    const [venv, source] = [join(home, "venv"), join(cwd, "node_modules/agent-assay/python")];
    exec(home, "python3", "-m", "venv", venv);
    exec(home, join(venv, "bin/pip"), "install", "--quiet", source);
    const env = { ASSAY: join(cwd, "node_modules/.bin/assay") };
    const unittest = ["-m", "unittest", "discover", join(clone, "python/tests")];
    const run = await launch(join(venv, "bin/python"), unittest, { cwd, env }).done;
    expect([run.code, run.stderr]).toEqual([0, expect.stringMatching(/Ran [1-9]/)]);
    // Minigrid brings Gymnasium, which saves installing it again.
    const { MINIGRID_PYTHON } = process.env;
    if (!MINIGRID_PYTHON) return;
    const options = { cwd, env: { ...env, PYTHONPATH: source } };
    const again = await launch(MINIGRID_PYTHON, [...unittest, "-p", "test_gymnasium.py"], options).done;
    expect([again.code, again.stderr]).toEqual([0, expect.stringMatching(/\nOK\n$/)]);
  });

  test(optional ? "llm reads a table" : "llm names the package that it lacks", async () => {
    const run = await assay(`llm agreement ${EXAMPLES}/llm/scores.csv --a judge --b reference --json`);
    if (!optional) return expectFailure(run, 2, "csv-parse");
    expectSuccess(run);
    expect(JSON.parse(run.stdout).n).toBe(11);
  });
});
