/** The commands and code of docs/agents.md, taken from the page itself. */
import { once } from "node:events";
import { cpSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assay, assessmentIn, launch, root, scratch, shell, textOf } from "../support/cli.js";
import { expectFailure, expectSuccess } from "./support.js";

const BLOCKS = [...textOf(root, "docs/agents.md").matchAll(/```\w+\n(.*?)```/gs)].map(([, code]) => code);
const block = (text: string): string => BLOCKS.find((code) => code.includes(text)) ?? expect.unreachable(text);

/** A user's project, with the package installed. */
function project(): string {
  const cwd = scratch();
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(root, join(cwd, "node_modules/agent-assay"));
  for (const name of ["examples", "simulators"]) cpSync(join(root, name), join(cwd, name), { recursive: true });
  return cwd;
}

function expectCourier(out: string): void {
  expect(assessmentIn(out)).toMatchObject({ status: "exact", agent: "external" });
  expect(textOf(out, "model.pddl")).toContain("(not (locked ?to))");
}

test("the template runs in an empty folder", async () => {
  const cwd = scratch();
  const run = await shell(block("assay init courier"), { cwd });
  expectSuccess(run);
  expect(run.stdout).toContain(block("assay init courier").split("\n")[1]);
  expectCourier(join(cwd, "assay-out/courier"));
});

test.each(["typescript", "python"])("the command that init prints for %s runs, also on workers", async (language) => {
  const cwd = scratch();
  const { command } = JSON.parse(
    (await assay(["init", "Zoë's $bot", "--language", language, "--json"], { cwd })).stdout,
  );
  expectSuccess(await shell(`${command} --out one; ${command} --workers 3 --out three`, { cwd }));
  expectCourier(join(cwd, "one"));
  expect(textOf(cwd, "three/model.pddl")).toBe(textOf(cwd, "one/model.pddl"));
});

test("the simulator of the page is learned", async () => {
  const cwd = project();
  const vocabulary = "(:types lamp) (:predicates (lit ?l - lamp)) (:action light :parameters (?l - lamp))";
  writeFileSync(join(cwd, "lamps.pddl"), `(define (domain lamps) ${vocabulary})`);
  writeFileSync(join(cwd, "lamps.ts"), block("agentFromSimulator({"));
  expectSuccess(await shell("assay learn lamps.pddl --agent-module lamps.ts --new-objects --out run", { cwd }));
  expect(textOf(cwd, "run/model.pddl")).toMatch(/:precondition.*\(not \(lit \?l\)\).*:effect.*\(lit \?l\)/s);
});

test("the dungeon is learned", async () => {
  const cwd = join(project(), "simulators/dungeon");
  expectSuccess(await shell("assay learn vocabulary.pddl problem.pddl --agent-module agent.ts --out run", { cwd }));
  expect(assessmentIn(join(cwd, "run")).status).toBe("exact");
  expect(textOf(cwd, "run/model.pddl")).toContain("(not (carries ?h ?k))");
});

test("the server is learned, on two replicas too, and no token is shown or stored", async () => {
  const [cwd, token] = [project(), "open-sesame"];
  const serve = async (): Promise<string> => {
    const env = { AGENT_TOKEN: token, PORT: "0" };
    const { child } = launch("node", ["--import", "tsx", "examples/http-agent.ts"], { env });
    return `${String(await once(child.stdout, "data")).trim()}?key=${token}`;
  };
  const [first, second] = await Promise.all([serve(), serve()]);
  const command = block("--agent-url")
    .replace(/http:\S+/, `'${first}'`)
    .trim();
  const run = (flags: string, AGENT_TOKEN = token) => shell(`${command} ${flags}`, { cwd, env: { AGENT_TOKEN } });
  const runs = [await run("--out one", `not-${token}`), await run("--out one --resume --json")];
  runs.push(await run(`--out two --agent-url '${second}'`));
  expectFailure(runs[0], 3, "HTTP 401");
  expect(JSON.stringify(runs)).not.toContain(token);
  for (const out of ["one", "two"].map((name) => join(cwd, name))) {
    expectCourier(out);
    for (const entry of readdirSync(out, { recursive: true, withFileTypes: true })) {
      if (entry.isFile()) expect(textOf(entry.parentPath, entry.name)).not.toContain(token);
    }
  }
});

test.each([
  ['result = {"executed": executed,', 'result = {"executed": 99,', ["99", '"plan"']],
  ["list(facts)", '[["flying", "hall"]]', ["flying", '"plan"']],
  ["list(facts)", '[["locked", "attic"]]', ["attic", '"plan"']],
  ["list(facts)", '[["locked"]]', ["locked", '"plan"']],
  ["    request = ", '    print("thinking...")\n    request = ', ["thinking...", "log to stderr"]],
  ["here, there = args", "here, there = args[0]", ["Traceback", "ValueError"]],
  [", flush=True", "", ["flush"]],
])("a mistake in the template (%#) exits 3 with its cause, and is mended by --resume", async (from, to, texts) => {
  const cwd = join(project(), "examples");
  writeFileSync(join(cwd, "wrong.py"), textOf(cwd, "agent.py").replace(from, to));
  const learn = "assay learn vocabulary.pddl problem.pddl --out run";
  const env = { PYTHONUNBUFFERED: to === "" ? "" : "1" };
  expectFailure(await shell(`${learn} --timeout 3 --agent-cmd 'python3 wrong.py'`, { cwd, env }), 3, ...texts);
  expectSuccess(await shell(`${learn} --resume --agent-cmd 'python3 agent.py 2>>agent.log'`, { cwd }));
  expectCourier(join(cwd, "run"));
});
