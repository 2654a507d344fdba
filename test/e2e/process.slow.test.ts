/** The command among other processes: pipes, disks, proxies and schedulers. */
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { assay, linesOf, quoted, root, scratch, shell, start, textOf } from "../support/cli.js";
import { expectFailure, expectSuccess } from "./support.js";

function folderWith(files: Record<string, string>): string {
  const folder = scratch();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text, { mode: 0o755 });
  }
  return folder;
}

const BELL = {
  "domain.pddl": "(define (domain bell) (:predicates (rung)) (:action ring :parameters () :effect (rung)))",
  "problem.pddl": "(define (problem door) (:domain bell) (:init) (:goal (rung)))",
};
const ring = ({ plan, state }) => ({ executed: plan.length, state: plan.length > 0 ? [["rung"]] : state });

test("a sweep carries on when nobody reads its output, and spells out a strange name", async () => {
  const name = "\u001b[31mbell\nforged";
  const suite = folderWith({ [`${name}/domain.pddl`]: BELL["domain.pddl"], [`${name}/p1.pddl`]: BELL["problem.pddl"] });
  const args = ["bench", suite, "--seeds", "2", "--workers", "1", "--out", scratch()];
  const { child, done } = start(args);
  for (const stream of [child.stdout, child.stderr]) stream.destroy();
  expect((await done).code).toBe(0);
  const rows = linesOf(args.at(-1), "results.csv").slice(1);
  expect(rows).toEqual(Array(3).fill(expect.stringContaining(String.raw`\u001b[31mbell\nforged`)));
  expect((await assay([...args, "--resume"])).stdout).toContain(String.raw`\u001b[31mbell\nforged`);
});

test.runIf(existsSync("/dev/full"))("a full stdout is a plain error, and hides no finding", async () => {
  const cwd = folderWith({ ...BELL, "empty.plan": "" });
  const full = "assay: cannot write to stdout: no space left on device\n";
  expect(await shell("assay plan domain.pddl problem.pddl > /dev/full", { cwd })).toMatchObject({
    code: 2,
    stderr: full,
  });
  const invalid = await shell("assay validate domain.pddl problem.pddl empty.plan > /dev/full", { cwd });
  expect(invalid).toMatchObject({ code: 1, stderr: full });
});

/** Linux lets a process mount a file system that only it can see. */
const mounts = spawnSync("unshare", ["-rm", "mount", "-t", "tmpfs", "disk", tmpdir()]).status === 0;

function withDisk(options: string, script: string) {
  const mounted = `mkdir disk; mount -t tmpfs -o ${options} disk disk; ${script}`;
  return shell(quoted("unshare", "-rm", "sh", "-c", mounted), { cwd: folderWith(BELL) });
}

test.runIf(mounts).each(["learn domain.pddl --out", "init", "verify domain.pddl problem.pddl rule --junit"])(
  "%s names a read-only file system",
  async (command) => {
    const outcome = await withDisk("ro", `echo '(always (rung))' > rule; assay ${command} disk/a/b`);
    expectFailure(outcome, 2, "disk/a", ": read-only file system");
  },
);

test.runIf(mounts)("a disk that fills up keeps the answers, and the run goes on once there is room", async () => {
  const learn = "assay learn domain.pddl problem.pddl --out disk/run --quiet";
  const script = `${learn}; echo "exit $?"; ls -R disk; cp disk/run/queries.jsonl first; mount -o remount,size=9m disk
    ${learn} --resume && cmp first disk/run/queries.jsonl`;
  const { code, stdout, stderr } = await withDisk("size=16k", script);
  expect(stderr).toMatch(/^assay: disk\/run: .*: no space left on device\n.*add --resume to go on.\n$/);
  expect(stdout).toMatch(/^exit 2\n/);
  expect(stdout).not.toContain(".part");
  expect(code).toBe(0);
});

test("the copy of a read-only trace can be written again", async () => {
  const cwd = folderWith({ ...BELL, "log.jsonl": '{"state":[]}\n{"action":["ring"]}\n{"state":[["rung"]]}\n' });
  chmodSync(join(cwd, "log.jsonl"), 0o444);
  const learn = (trace: string) =>
    assay(["learn", "domain.pddl", "--trace", trace, "--out", "run", "--resume"], { cwd });
  for (const trace of ["log.jsonl", "run/inputs/trace.jsonl"]) {
    expectSuccess(await learn(trace));
    expect(statSync(join(cwd, "run/inputs/trace.jsonl")).mode & 0o200).toBe(0o200);
    expect(textOf(cwd, "run/inputs/trace.jsonl")).toBe(textOf(cwd, "log.jsonl"));
  }
});

test("a refusal stays on its line", async () => {
  const agent = 'export default { execute() { throw { code: 1, message: "no\\n(ring)" }; } };';
  const cwd = folderWith({ ...BELL, "agent.mjs": agent });
  const { stdout } = await assay(["plan", "domain.pddl", "problem.pddl", "--agent-module", "agent.mjs"], { cwd });
  expect(stdout).toContain(String.raw`refused to try the plan: no\n(ring)`);
});

test.each([
  ["agent.mjs", '{"extends": "./not-installed.json"}'],
  ["agent.ts", '{"extends": "./not-installed.json"}'],
  ["agent.ts", '{"compilerOptions": {"strict": true}}'],
])("%s keeps the working directory's paths below the tsconfig %s", async (file, tsconfig) => {
  const cwd = folderWith({
    ...BELL,
    "tsconfig.json": '{"compilerOptions": {"paths": {"@idle": ["./idle.mjs"]}}}',
    "idle.mjs": "export const execute = ({ state }) => ({ executed: 0, state });",
    "bot/tsconfig.json": tsconfig,
    [`bot/${file}`]: `import { execute } from "${file.endsWith(".ts") ? "@idle" : "../idle.mjs"}"; export default { execute };`,
  });
  const args = ["learn", "domain.pddl", "problem.pddl", "--agent-module", `bot/${file}`, "--budget", "1", "--json"];
  expect(JSON.parse((await assay(args, { cwd })).stdout).cost.queries).toBe(1);
});

test.each(["module", "commonjs"])("a %s has its own tsconfig, and its children stay off stdout", async (type) => {
  const cwd = folderWith({
    ...BELL,
    "bot/package.json": JSON.stringify({ type }),
    "bot/tsconfig.json": '{"compilerOptions": {"paths": {"@rules/*": ["./rules/*"]}}}',
    "bot/rules/ring.ts": `export const ring = ${ring};`,
    "bot/src/agent.ts": `import { execFileSync, execSync, spawn, spawnSync } from "node:child_process";
      import { once } from "node:events";
      import { ring } from "@rules/ring";
      export default async () => {
        execSync("echo one", { stdio: "inherit" });
        execFileSync("echo", ["two"], { stdio: ["ignore", "inherit", "ignore"] });
        spawnSync("sh", ["-c", "echo three >&2"], { stdio: [0, "pipe", 1] });
        await once(spawn("echo", ["four"], { stdio: "inherit" }), "exit");
        return { execute: ring };
      };`,
  });
  const args = ["learn", "domain.pddl", "problem.pddl", "--agent-module", "bot/src/agent.ts", "--json"];
  const { stdout, stderr } = await assay(args, { cwd });
  expect(stderr).toBe("one\ntwo\nthree\nfour\n");
  expect(JSON.parse(stdout).status).toBe("exact");
});

async function portOf(server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return server.address().port;
}

test.runIf(process.allowedNodeEnvironmentFlags.has("--use-env-proxy")).each([
  ["an agent", (url) => ["--agent-url", url]],
  ["an MCP server", () => ["--agent-module", "adapter.mjs"]],
])("%s is reached through HTTP_PROXY", async (_, flags) => {
  let [asked, passed] = [0, 0];
  const port = await portOf(
    createServer(async (incoming, response) => {
      if (incoming.method !== "POST") return response.writeHead(405).end();
      const { id, method, params } = await json(incoming);
      asked++;
      const results = {
        execute: () => ring(params),
        initialize: () => ({ ...params, capabilities: { tools: {} }, serverInfo: { name: "bell", version: "1" } }),
        "tools/list": () => ({ tools: [{ name: "ring", inputSchema: { type: "object" } }] }),
        "tools/call": () => ({ content: [] }),
      };
      if (id === undefined) return response.writeHead(202).end();
      response.setHeader("content-type", "application/json");
      response.end(JSON.stringify({ jsonrpc: "2.0", id, result: results[method]() }));
    }),
  );
  // Node tunnels the requests of `fetch`, and forwards those of `http`.
  const proxy = createServer((incoming, response) => {
    passed++;
    const options = { host: "127.0.0.1", port, method: incoming.method, headers: incoming.headers };
    incoming.pipe(request(options, (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers))));
  }).on("connect", (_, socket) => {
    passed++;
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    pipeline(socket, connect(port, "127.0.0.1"), socket, () => socket.destroy());
  });
  const [url, address] = [port, await portOf(proxy)].map((one) => `http://127.0.0.1:${one}`);
  const adapter = `import { agentFromMcp } from "agent-assay/mcp";
    let state = [];
    const ring = () => ((state = [["rung"]]), { tool: "ring" });
    export default agentFromMcp({ server: { url: "${url}" }, actions: { ring }, reset() {}, observe: () => state });`;
  const env = { NODE_USE_ENV_PROXY: "1", HTTP_PROXY: address, http_proxy: address, NO_PROXY: "", no_proxy: "" };
  const cwd = folderWith({ ...BELL, "adapter.mjs": adapter });
  expectSuccess(await assay(["plan", "domain.pddl", "problem.pddl", ...flags(url)], { cwd, env }));
  expect([asked > 0, passed > 0]).toEqual([true, true]);
});

test("the Slurm example's merge job has the settings of the array, but is none", async () => {
  const example = (name: string): string => textOf(root, "examples/slurm", name);
  const cwd = folderWith({
    "submit.sh": example("submit.sh"),
    "bench.sbatch": example("bench.sbatch").replace("#SBATCH", "#SBATCH -p short\n#SBATCH --account=lab\n#SBATCH"),
    "bin/sbatch": '#!/bin/sh\ncase "$*" in */dev/stdin*) echo "$*"; cat ;; *) echo "41;cluster" ;; esac\n',
  });
  const { stdout } = await shell('PATH="$PWD/bin:$PATH" sh submit.sh results gripper', { cwd });
  expect(stdout).toMatch(/^--dependency=afterany:41 .*\n#!\/bin\/sh\n#SBATCH -p short\n#SBATCH --account=lab\n/);
  expect(stdout).toContain('--merge "$1/shards" --out "$1"');
  expect(stdout).not.toContain("--array");
});
