import { spawnSync } from "node:child_process";
import { expect } from "vitest";
import type { Outcome } from "../support/cli.js";

/** The command lines of the live processes that mention this text, such as a scratch folder. */
export const processesWith = (text: string): string[] =>
  spawnSync("ps", ["-A", "-ww", "-o", "args="], { encoding: "utf8" })
    .stdout.split("\n")
    .filter((line) => line.includes(text));

/** An error is a message on stderr, with no stack trace and no result. */
export function expectFailure({ code, stdout, stderr }: Outcome, wanted: number, ...texts: string[]): void {
  expect({ code, stdout }, stderr).toEqual({ code: wanted, stdout: "" });
  for (const text of texts) expect(stderr).toContain(text);
  expect(stderr).not.toMatch(/^\s+at .*:\d+:\d+/m);
}

export function expectSuccess({ code, stderr }: Outcome): void {
  expect(code, stderr).toBe(0);
}
