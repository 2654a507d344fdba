import { execFileSync } from "node:child_process";
import { mkdtemp, rm, truncate, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { InputError } from "../../src/core/errors.js";
import { loadSource } from "../../src/pddl/index.js";
import { LIMITS, MAX_BYTES } from "../../src/pddl/limits.js";
import { domain, problem, refusal, sections } from "./samples.js";

const folder = await mkdtemp(join(tmpdir(), "assay-"));
afterAll(() => rm(folder, { recursive: true }));

function numbered(count: number, item: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => item(index)).join(" ");
}

describe("loadSource", () => {
  it("decodes UTF-8, and tolerates a comment in another encoding", async () => {
    const path = join(folder, "text");
    await writeFile(path, Buffer.concat([Buffer.from("\uFEFF(é) ;"), Buffer.from("é", "latin1")]));
    expect(await loadSource(path)).toEqual({ name: path, text: "(é) ;\uFFFD" });
  });

  it("refuses a missing file, a folder and a file past the limit", async () => {
    const large = join(folder, "large");
    await writeFile(large, "");
    await truncate(large, MAX_BYTES + 1);
    await expect(loadSource(large)).rejects.toEqual(new InputError(`${large}: larger than the limit of 32 MB`));
    await expect(loadSource(join(folder, "absent"))).rejects.toThrow(/absent: no such file/);
    await expect(loadSource(folder)).rejects.toThrow(/this is a folder/);
  });

  it.skipIf(process.platform === "win32")("reads a pipe, up to the limit", async () => {
    const pipe = join(folder, "pipe");
    execFileSync("mkfifo", [pipe]);
    const through = async (text: string): Promise<string> =>
      (await Promise.all([loadSource(pipe), writeFile(pipe, text)]))[0].text;
    expect(await through("(a)")).toBe("(a)");
    await expect(through(" ".repeat(MAX_BYTES + 1))).rejects.toThrow(/larger than the limit/);
  });
});

describe("the limits", () => {
  const many = 50_000;

  it.each([
    ["brackets", "(".repeat(many), "brackets nest deeper"],
    ["parents", `(:types ${numbered(many, (n) => `t${n} - t${n + 1}`)})`, "types nest deeper"],
    ["children", `(:types ${numbered(many, (n) => `t${n + 1} - t${n}`)})`, "types nest deeper"],
    ["variables", `(:action a :parameters (${numbered(many, (n) => `?v${n}`)}))`, "200 variables in one list"],
    ["alternatives", `(:types a - (either ${numbered(many, (n) => `t${n}`)}))`, "200 types in one either"],
  ])("refuse too many %s", (_, text, message) => {
    expect(refusal(() => sections(text))).toContain(message);
  });

  it("refuse a text that is too long, wherever it came from", () => {
    expect(refusal(() => domain(" ".repeat(MAX_BYTES + 1)))).toContain("larger than the limit");
  });

  it("admit nesting right up to the limit", () => {
    const depth = LIMITS.depth - 3;
    const condition = `${"(not ".repeat(depth)}(p)${")".repeat(depth)}`;
    expect(sections(`(:predicates (p)) (:action a :precondition ${condition})`).actions).toHaveLength(1);
  });

  it("admit a name of any length without overflowing the stack", () => {
    const name = "ж".repeat(15_000_000);
    expect(sections(`(:predicates (${name}))`).predicates[0].name.length).toBe(name.length);
  });

  it("admit a problem larger than the competition's largest", () => {
    const name = (index: number): string => `floor-${index}`.padEnd(48, "x");
    const text = `(define (problem p) (:objects ${numbered(many, name)} - floor)
      (:init ${numbered(many, (index) => `(at ${name(index)})`)}))`;
    expect(text.length).toBeGreaterThan(5e6);
    expect(problem(text).init).toHaveLength(many);
  });
});
