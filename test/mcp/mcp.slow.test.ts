import { once } from "node:events";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { learn } from "../../src/commands/learn.js";
import { report } from "../../src/commands/report.js";
import { AgentError } from "../../src/core/errors.js";
import { agentFromMcp, type McpServer } from "../../src/mcp/index.js";
import { failure } from "../agents/support.js";
import { expectFailure, expectSuccess } from "../e2e/support.js";
import {
  assay,
  assessmentIn,
  journalIn,
  launch,
  linesOf,
  quoted,
  root,
  scratch,
  shell,
  start,
  textOf,
} from "../support/cli.js";

const SERVER = join(root, "test/mcp/server.mjs");
const headers = { Authorization: "Bearer open-sesame" };

function bench(...modes: string[]) {
  const folder = scratch();
  const args = [SERVER, join(folder, "log"), ...modes];
  const received = () => linesOf(folder, "log").map((line) => JSON.parse(line));
  const url = async () => String(await once(launch("node", [...args, "http"]).child.stdout, "data")).trim();
  function assess(tools: string[], server: McpServer = { command: "node", args }, more = {}) {
    const [vocabulary, problem] = ["vocabulary.pddl", "problem.pddl"].map((name) => join(folder, name));
    const actions = tools.map((name) => `(:action ${name} :parameters (?l))`).join(" ");
    writeFileSync(vocabulary, `(define (domain lamps) (:predicates (lit ?l)) ${actions})`);
    writeFileSync(problem, "(define (problem p) (:domain lamps) (:objects a b c))");
    const agent = agentFromMcp({
      server,
      actions: Object.fromEntries(tools.map((tool) => [tool, (lamp: string) => ({ tool, arguments: { lamp } })])),
      reset: (call) => call("clear"),
      observe: async (call) => ((await call("list")).content[0].text?.match(/\w+/g) ?? []).map((lamp) => ["lit", lamp]),
    });
    return learn({ vocabulary, problems: [problem], agent, modelClass: "adl", out: join(folder, "out"), ...more });
  }
  return { folder, args, received, url, assess, out: join(folder, "out") };
}

/** A zombie has ended, though nothing may have collected it. */
const isAlive = (pid: number) => existsSync(`/proc/${pid}`) && !/^State:\s+Z/m.test(textOf(`/proc/${pid}/status`));

test("tools on every page are learned, and each false hint has its witness", async () => {
  const { assess, received, out } = bench();
  const { status, hints = [] } = await assess(["light", "toggle", "peek"]);
  expect(status).toBe("tested");
  expect(hints.map(({ tool, hint, status }) => `${tool} ${hint} ${status}`).sort()).toEqual([
    "light destructiveHint consistent",
    "light idempotentHint consistent",
    "peek readOnlyHint false",
    "toggle destructiveHint false",
    "toggle idempotentHint false",
  ]);
  const journal = journalIn(out);
  const [first, second] = (
    hints.find(({ hint, status }) => hint === "idempotentHint" && status === "false")?.evidence ?? []
  ).map(({ query, step }) => {
    const { params, result } = journal.find(({ id }) => id === query);
    const [before, after] = [params.state, ...result.trace].slice(step).map((state) => state.map(String).sort());
    return { step: params.plan[step], before, after };
  });
  expect(second).toMatchObject({ step: first.step, before: first.after });
  expect(second.after).not.toEqual(second.before);

  rmSync(join(out, "report.html"));
  await report({ directory: out });
  expect(textOf(out, "report.md")).toMatch(/5 hints .* 3 are false/);
  expect(textOf(out, "report.html")).toContain("is &lt;b&gt;dark");
  const calls = received().filter(({ method }) => method === "tools/call");
  expect(new Set(calls.map(({ params }) => params.name))).toEqual(
    new Set(["light", "toggle", "peek", "clear", "list"]),
  );
  expect(received().at(-1).method).toBe("EOF");
  await assess(["light", "toggle", "peek"], undefined, { resume: true });
  expect([journalIn(out), assessmentIn(out).hints]).toEqual([journal, hints]);
});

test("a server that knows no initialize is learned too", async () => {
  expect(await bench("modern").assess(["light"])).toMatchObject({ status: "tested" });
});

test("a list of tools that never ends is an agent fault", async () => {
  await expect(bench("endless").assess(["light"])).rejects.toThrow(/did not list its tools.*1000/);
});

test.each([
  ["broken", /gave no result for broken: .*no fuse/],
  ["crash", /gave no result for crash: .*out of oil/s],
  ["ligth", /has no tool "ligth".*light/],
])("%s is an agent fault, and no failed step", async (tool, message) => {
  const { assess, out } = bench();
  const error = await failure(assess([tool]));
  expect([error instanceof AgentError, journalIn(out)]).toEqual([true, []]);
  expect(error.message).toMatch(message);
});

test.each([
  [{ command: "node server.js" }, "Its arguments belong in args"],
  [{ command: "example:3000/mcp" }, "A URL starts with http://"],
  [{ command: "node", cwd: "/no/such/folder" }, "Its cwd, /no/such/folder, does not exist"],
  [{ command: "node", args: "server.js" }, "args must be a list"],
  ["node server.js", "is { command, args } or { url, headers }"],
])("a server given as %j gets the cause", async (server, message) => {
  await expect(async () => bench().assess(["light"], server as McpServer)).rejects.toThrow(message);
});

test("a call with args for arguments is an agent fault, and no failed step", async () => {
  const { assess, args } = bench();
  const actions = { light: (lamp: string) => ({ tool: "light", args: { lamp } }) };
  const agent = agentFromMcp({ server: { command: "node", args }, actions, reset() {}, observe: () => [] });
  await expect(assess(["light"], undefined, { agent })).rejects.toThrow("must return { tool, arguments }");
});

test("a call past the time limit is cancelled, and a stubborn server behind a launcher is ended in order", async () => {
  const { assess, args, received } = bench("stubborn");
  const server = { command: "sh", args: ["-c", `${quoted("node", ...args)}; true`] };
  await expect(assess(["hang"], server, { timeout: 4 })).rejects.toThrow("timed out");
  await vi.waitFor(() => expect(isAlive(received()[0].pid)).toBe(false), 5000);
  expect(
    received()
      .map(({ method }) => method)
      .slice(-3),
  ).toEqual(["notifications/cancelled", "EOF", "SIGTERM"]);
});

/** An adapter for the command, whose `light` calls `tool` from its fourth step on. */
function adapterIn(folder: string, args: string[], tool: string): string[] {
  writeFileSync(
    join(folder, "agent.mjs"),
    `import { writeFileSync } from "node:fs";
    import { agentFromMcp } from "agent-assay/mcp";
    let steps = 0;
    export default agentFromMcp({
      server: { command: "node", args: ${JSON.stringify(args)} },
      actions: { light: (lamp) => ({ tool: ++steps > 3 ? "${tool}" : "light", arguments: { lamp } }) },
      reset: (call) => call("clear"),
      observe: async (call) => ((await call("list")).content[0].text.match(/\\w+/g) ?? []).map((lamp) => ["lit", lamp]),
      close: () => writeFileSync("closed", ""),
    });`,
  );
  writeFileSync(join(folder, "v.pddl"), "(define (domain l) (:predicates (lit ?l)) (:action light :parameters (?l)))");
  writeFileSync(join(folder, "p.pddl"), "(define (problem p) (:domain l) (:objects a b c))");
  return "learn v.pddl p.pddl --agent-module agent.mjs --class adl --out out".split(" ");
}

test.each([
  ["a terminal, which signals the server too", -1, []],
  ["kill, with a server that is slow to end", 1, ["slow"]],
])("Ctrl-C from %s, cleans up and leaves a folder that resumes", async (_, sign, modes) => {
  const { folder: cwd, args, received, out } = bench(...modes);
  const { child, done } = start(adapterIn(cwd, args, "hang"), { cwd });
  await vi.waitFor(() => expect(textOf(cwd, "log")).toContain('"hang"'), 60_000);
  process.kill(sign * Number(child.pid), "SIGINT");
  expect([(await done).code, assessmentIn(out).ending]).toEqual([130, "interrupted"]);
  expect([existsSync(join(cwd, "closed")), isAlive(received()[0].pid)]).toEqual([true, false]);
  if (modes.length > 0) expect(received().at(-1).method).toBe("exit");
  const kept = journalIn(out);
  expectSuccess(await assay([...adapterIn(cwd, args, "light"), "--resume"], { cwd }));
  expect([assessmentIn(out).status, journalIn(out).slice(0, kept.length)]).toEqual(["tested", kept]);
});

test("over HTTP the session is ended, and no token is shown", async () => {
  const [good, bad] = [bench(), bench()];
  const url = await good.url();
  expect(await good.assess(["light", "peek"], { url, headers })).toMatchObject({ status: "tested" });
  expect(good.received().at(-1)).toMatchObject({ method: "DELETE", session: "one" });
  await expect(bad.assess(["broken"], { url, headers })).rejects.toThrow("no fuse for [hidden]");
  const wrong = { url, headers: { Authorization: "Bearer wrong-token" } };
  await expect(bench().assess(["light"], wrong)).rejects.toThrow(/HTTP 403.*not \[hidden\]/);
  await expect(bench().assess(["light"], { url })).rejects.toThrow("No header was sent");
  const unset = { url, headers: { Authorization: "" } };
  await expect(bench().assess(["light"], unset)).rejects.toThrow("The header Authorization is empty");
  const missing = { url, headers: { "X-Key": undefined as unknown as string } };
  expect(() => bench().assess(["light"], missing)).toThrow("header X-Key is not text");
});

test("init calls no tool, and its adapter runs in an empty folder once reset and observe are written", async () => {
  const { folder: cwd, args, received } = bench();
  const made = await assay(["init", "lamps", "--mcp", quoted("node", ...args), "--json"], { cwd });
  expectSuccess(made);
  const { command } = JSON.parse(made.stdout);
  expect(await shell(command, { cwd })).toMatchObject({ code: 3, stderr: expect.stringContaining("write reset in") });
  expect(received().filter(({ method }) => method === "tools/call")).toEqual([]);

  const observe =
    'return ((await call("list")).content[0].text.match(/\\w+/g) ?? []).map((lamp) => ["present", lamp]);';
  const adapter = textOf(cwd, "lamps/agent.ts")
    .replace(/throw .*write reset.*/, 'await call("clear");')
    .replace(/throw .*write observe.*/, observe);
  writeFileSync(join(cwd, "lamps/agent.ts"), adapter);
  const vocabulary = textOf(cwd, "lamps/vocabulary.pddl").replace(/.*:action (crash|hang|broken).*/g, "");
  writeFileSync(join(cwd, "lamps/vocabulary.pddl"), vocabulary);
  const run = await shell(`${command} --out run`, { cwd });
  expectSuccess(run);
  expect(run.stdout).toContain("False hint: peek does not keep to readOnlyHint: true");
  expect(assessmentIn(join(cwd, "run"))).toMatchObject({ status: "tested", start: "reachable", cost: { refusals: 0 } });
  const odd = received().find(({ params }) => params?.name === "2odd_name" && params.arguments.class === "Dim Light");
  expect(odd.params.arguments).toEqual({ class: "Dim Light", "max-count": expect.any(Number), tags: [] });
});

test("init keeps a header's value out of the files, and writes nothing for a server that fails", async () => {
  const { folder: cwd, url, args } = bench();
  const header = ["--mcp-header", `Authorization: ${headers.Authorization}`];
  const made = await assay(["init", "remote", "--mcp", await url(), ...header], { cwd });
  expect([made.code, made.stdout + textOf(cwd, "remote/agent.ts")]).toEqual([0, expect.not.stringContaining("sesame")]);
  expect(textOf(cwd, "remote/agent.ts")).toContain("process.env.MCP_AUTHORIZATION");
  expectFailure(await assay(["init", "x", "--mcp", "./no-such-server"], { cwd }), 3, "could not be started", "ENOENT");
  const mute = ["--mcp", quoted("node", ...args, "mute"), "--timeout", "3"];
  expectFailure(await assay(["init", "x", ...mute], { cwd }), 3, "within 3 s", "waiting for a login");
  expect(existsSync(join(cwd, "x"))).toBe(false);
});

test("the example learns the real file-system server, and predicts walks over more paths", async () => {
  const out = join(scratch(), "out");
  const files = "examples/mcp-files/vocabulary.pddl examples/mcp-files/problem.pddl";
  expectSuccess(
    await shell(`assay learn ${files} --agent-module examples/mcp-files/agent.ts --class adl --out ${out}`),
  );
  const { status, hints } = assessmentIn(out);
  expect([status, hints.length, hints.filter((hint) => hint.status === "false")]).toEqual(["tested", 9, []]);
  const scored = await launch("python3", ["benchmarks/systems/mcp_files.py", "400", join(out, "model.pddl")]).done;
  expect(JSON.parse(scored.stdout).accuracy).toBeGreaterThanOrEqual(0.99);
});
