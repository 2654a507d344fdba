/** Runs and measures the built command. ASSAY_DIST names a build other than dist. */
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const MAIN = resolve(ROOT, process.env.ASSAY_DIST ?? "dist", "cli/main.js");
const USAGE = new URL("usage.mjs", import.meta.url).href;
/** A Python with the packages of benchmarks/requirements.txt. Made absolute, as some programs run in another folder. */
export const PYTHON = process.env.PYTHON?.includes("/") ? resolve(process.env.PYTHON) : process.env.PYTHON || "python3";
/** Done, a finding, and inconclusive. */
const VERDICTS = [0, 1, 4];

export interface Run {
  readonly code: number;
  readonly stdout: string;
  /** From start to exit, the agent's time included. */
  readonly seconds: number;
  /** These two are of the command's own process. */
  readonly cpuSeconds: number;
  readonly megabytes: number;
}

/** Throws unless the command reaches a verdict. */
export function assay(...args: string[]): Run {
  const started = performance.now();
  const { status, output, error } = spawnSync(process.execPath, ["--import", USAGE, MAIN, ...args], {
    stdio: ["ignore", "pipe", "pipe", "pipe"],
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  const seconds = (performance.now() - started) / 1000;
  if (status === null || !VERDICTS.includes(status)) {
    throw new Error(`assay ${args.join(" ")}: exit ${status}\n${error ?? output[2]}`);
  }
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(String(output[3]));
  const cpuSeconds = (userCPUTime + systemCPUTime) / 1e6;
  return { code: status, stdout: String(output[1]), seconds, cpuSeconds, megabytes: Math.round(maxRSS / 1024) };
}

/** Does some work in a folder that is then removed. */
export function inScratch<Result>(work: (folder: string) => Result): Result {
  const folder = mkdtempSync(join(tmpdir(), "assay-benchmark-"));
  try {
    return work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
