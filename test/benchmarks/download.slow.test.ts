/** `npm run data`, against repositories made here. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { readSources } from "../../benchmarks/download/sources.js";
import { launch, root, scratch, textOf } from "../support/cli.js";

const DOMAIN = `(define (domain line) (:requirements :strips :typing) (:types cell)
  (:predicates (at ?c - cell) (next ?a - cell ?b - cell))
  (:action move :parameters (?a - cell ?b - cell) :precondition (and (at ?a) (next ?a ?b))
    :effect (and (at ?b) (not (at ?a)))))`;
const PROBLEM = `(define (problem p) (:domain line) (:objects a b c - cell)
  (:init (at a) (next a b) (next b a) (next b c)) (:goal (at c)))`;

/** A host with one repository, whose files have changed since the commit that the list pins. */
function mirror(files: [file: string, path: string, text: string][]) {
  const folder = scratch();
  const [host, list, out] = ["host", "sources.tsv", "out"].map((name) => join(folder, name));
  const repository = join(host, "owner/name");
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.org", ...args], { cwd: repository });
  function commit(textFor: (text: string) => string): string {
    for (const [, path, text] of files) {
      mkdirSync(dirname(join(repository, path)), { recursive: true });
      writeFileSync(join(repository, path), textFor(text));
    }
    git("init", "--quiet");
    git("config", "uploadpack.allowFilter", "true");
    git("add", ".");
    git("commit", "--quiet", "--message", "files");
    return String(git("rev-parse", "HEAD")).trim();
  }
  const [pinned, latest] = [commit((text) => text), commit(() => "changed")];
  const pin = (hash: string, rows = files) =>
    writeFileSync(
      list,
      ["file\trepository\tcommit\tpath", ...rows.map(([file, path]) => `${file}\towner/name\t${hash}\t${path}`)].join(
        "\n",
      ),
    );
  pin(pinned);
  const run = (env = {}) =>
    launch("npm", ["run", "--silent", "data", "--", "--from", host, "--sources", list, "--out", out], { env }).done;
  return { host, data: join(out, "data"), pinned, latest, pin, run };
}

test("files arrive as they were at the pinned commit, and are fetched again only if lost or pinned anew", async () => {
  const { host, data, latest, pin, run } = mirror([
    ["a/one.pddl", "Input traces/[1] one", "one\r\n"],
    ["b/two.pddl", "two", "two\n"],
  ]);
  expect(await run()).toMatchObject({ code: 0, stdout: expect.stringContaining("Fetching 2 files") });
  expect([textOf(data, "a/one.pddl"), textOf(data, "b/two.pddl")]).toEqual(["one\r\n", "two\n"]);
  expect(readdirSync(data).sort()).toEqual(["a", "b", "sources.tsv"]);

  rmSync(join(data, "b"), { recursive: true });
  expect((await run()).stdout).toContain("Fetching 1 files");
  pin(latest);
  await run();
  expect(textOf(data, "a/one.pddl")).toBe("changed");
  rmSync(host, { recursive: true });
  expect(await run()).toMatchObject({ code: 0 });
});

test("a missing commit or file, or a bad row, is named, and the download is not marked whole", async () => {
  const { data, pinned, pin, run } = mirror([["one", "one", "one"]]);
  const cases: [string, string, string, RegExp][] = [
    ["1".repeat(40), "one", "one", /cannot fetch 1{40} from .*owner\/name/],
    [pinned, "one", "gone", /owner\/name has no file gone/],
    ["main", "one", "one", /sources.tsv:2: commit: expected a full commit hash/],
    [pinned, "../one", "one", /sources.tsv:2: file: expected a path that stays in its folder/],
  ];
  for (const [commit, file, path, message] of cases) {
    pin(commit, [[file, path, ""]]);
    const { code, stderr } = await run();
    expect([code, stderr]).toEqual([1, expect.stringMatching(message)]);
    expect(stderr).not.toMatch(/^ +at /m);
    expect(existsSync(join(data, "sources.tsv"))).toBe(false);
  }
});

const TASKS: [string, string, string][] = [
  ...["online", "drift"].map((set) => [`${set}/gripper/domain.pddl`, "domain", DOMAIN]),
  ...["p01", "p02", "p03", "p04"].map((stem) => [`online/gripper/${stem}.pddl`, "problem", PROBLEM]),
  ["drift/gripper/problem.pddl", "problem", PROBLEM],
];

test("without Fast Downward, the other derived files are made and the missing ones are named", async () => {
  const { data, run } = mirror(TASKS);
  const python = join(scratch(), "python");
  writeFileSync(python, '#!/bin/sh\nexec python3 -S "$@"\n', { mode: 0o755 });
  const { code, stdout, stderr } = await run({ PYTHON: python });
  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(/lacks up_fast_downward[\s\S]*1 derived files are missing/),
  ]);
  expect(stdout).toContain("drift/gripper/optimal.trajectory");
  expect(textOf(data, "implicit/gripper.pddl")).toMatch(/:parameters \(\?b - cell\) :precondition \(exists \(\?a/);
});

test.skipIf(!process.env.PYTHON)("with Fast Downward, an optimal plan becomes a trajectory", async () => {
  const { data, run } = mirror(TASKS);
  expect(await run()).toMatchObject({ code: 0 });
  expect(textOf(data, "drift/gripper/optimal.trajectory").match(/\(move.*?\)/g)).toEqual(["(move a b)", "(move b c)"]);
});

test("the project's list is well formed, and has every task whose optimal cost is wanted", () => {
  const files = readSources(join(root, "benchmarks/download/sources.tsv")).map(({ file }) => file);
  expect(new Set(files).size).toBe(files.length);
  const [, ...tasks] = textOf(root, "benchmarks/download/optimal-tasks.tsv").trim().split("\n");
  expect(files).toEqual(expect.arrayContaining(tasks.map((row) => `ipc/${row.replace("\t", "/")}`)));
});
