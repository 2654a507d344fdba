/** Runs the real command in a process of its own: from source, or from the build that ASSAY_DIST names. */
import { type ChildProcess, spawn } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { onTestFinished } from "vitest";

export const root = fileURLToPath(new URL("../..", import.meta.url));

const tsx = pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href;
const { ASSAY_DIST } = process.env;
const MAIN = ASSAY_DIST ? [resolve(root, ASSAY_DIST, "cli/main.js")] : ["--import", tsx, join(root, "src/cli/main.ts")];

export interface Outcome {
  /** Null if a signal ended it. */
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface Running {
  child: ChildProcess;
  done: Promise<Outcome>;
}

export interface RunOptions {
  /** Default: the repository. */
  cwd?: string;
  env?: Record<string, string>;
  input?: string;
}

/** A folder that is removed when the test ends. */
export function scratch(): string {
  const folder = mkdtempSync(join(tmpdir(), "assay-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const quoted = (...words: string[]): string =>
  words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");

/** Starts any program. Its process group is ended with the test. */
export function launch(file: string, args: string[], { cwd = root, env, input }: RunOptions = {}): Running {
  const child = spawn(file, args, {
    cwd,
    detached: true,
    env: { ...process.env, PYTHONDONTWRITEBYTECODE: "1", ...env },
  });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  child.stdin.on("error", () => {}).end(input);
  let closed = false;
  const done = new Promise<Outcome>((settle, reject) => {
    child.on("error", reject).on("close", (code) => {
      closed = true;
      settle({ code, ...output });
    });
  });
  onTestFinished(async () => {
    if (!closed && child.pid) process.kill(-child.pid, "SIGTERM");
    await done;
  });
  return { child, done };
}

/** Starts `assay`, for a test that signals it. */
export const start = (args: string[], options?: RunOptions): Running =>
  launch(process.execPath, [...MAIN, ...args], options);

export const assay = (args: string[], options?: RunOptions): Promise<Outcome> => start(args, options).done;

/** Runs a script as a user would type it, with `assay` on the path. It stops at the first failure. */
export function shell(script: string, options: RunOptions = {}): Promise<Outcome> {
  const bin = scratch();
  writeFileSync(join(bin, "assay"), `#!/bin/sh\nexec ${quoted(process.execPath, ...MAIN)} "$@"\n`, { mode: 0o755 });
  return launch("sh", ["-ec", script], { ...options, env: { ...options.env, PATH: `${bin}:${process.env.PATH}` } })
    .done;
}

export const textOf = (...path: string[]): string => readFileSync(join(...path), "utf8");

/** The whole lines of a file, which need not exist yet. */
export const linesOf = (...path: string[]): string[] =>
  existsSync(join(...path))
    ? textOf(...path)
        .split("\n")
        .slice(0, -1)
    : [];

export const assessmentIn = (out: string) => JSON.parse(textOf(out, "assessment.json"));

/** The exchanges of a folder's journal. */
export const journalIn = (out: string) =>
  linesOf(out, "queries.jsonl")
    .slice(1)
    .map((line) => JSON.parse(line));
