import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readTraces, readTrajectory, traceFiles } from "../../src/traces/index.js";
import { scratch } from "../support/cli.js";
import { all, read, saved, vocabulary } from "./support.js";

const states = async (text: string) =>
  (await all(readTrajectory(saved(text), vocabulary)))[0].states.map(({ place, ...state }) => state);

test.each([
  "(observation (:state (at a) (not (at b))) (:action (move a b)) (:state))",
  "(OBSERVATION\r\n(:state (at a)(at a)( NOT(at ; why\n b) ) (not (at b)))\r\n(:action (move a b))\r\n(:state ))",
])("an observation lists false atoms, and leaves the rest unknown (%#)", async (text) => {
  expect(await states(text)).toEqual([
    { atoms: [["at", "a"]], absent: [["at", "b"]] },
    { atoms: [], absent: [] },
  ]);
});

test("a line of JSON may name the atoms that are unknown", async () => {
  const lines = [{ state: [["at", "a"]], unknown: [["awake"]] }, { action: ["wake"] }, { state: [], unknown: [] }];
  expect(await states(lines.map((line) => JSON.stringify(line)).join("\n"))).toEqual([
    { atoms: [["at", "a"]], unknown: [["awake"]] },
    { atoms: [] },
  ]);
});

test("sam_learning's form reads as AMLGym's does", async () => {
  expect(await read("((:init (at a))\n(operator: (move a b))\n(:state (at b)))")).toEqual(
    await read("(:trajectory (:state (at a)) (:action (move a b)) (:state (at b)))"),
  );
});

test.each([
  ["(observation (:state (at a) (not (at a))))", /walk:1:34: .*\(at a\) as both true and false/],
  ["(observation (:state (not (at a) (at b))))", 'a "not" holds one'],
  ["(observation (:state (not (att a))))", /walk:1:27: predicate att/],
  ["((:init) (operators: (wake)) (:state))", "did you mean operator:?"],
  ['{"state": [["awake"]], "unknown": [["awake"]]}', "both true and unknown"],
  ['{"state": [], "unknown": "awake"}', 'a list of atoms as "unknown"'],
  ['{"state": [], "unkown": [["awake"]]}', '"unkown" is not read'],
])("fault %# is explained", async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});

test("an atom that is unknown has not been left out", async () => {
  const problem = {
    name: "p",
    objects: new Map([..."ab"].map((name) => [name, "object"])),
    init: [["door", "a", "b"]],
  };
  const json = '{"state": [], "unknown": [["door", "a", "b"]]}\n{"action": ["move", "a", "b"]}\n{"state": []}';
  const paths = [saved(json), saved("(observation (:state) (:action (move a b)) (:state))")];
  expect(await all(readTraces(paths, vocabulary, [problem], expect.unreachable))).toHaveLength(2);
});

test("a folder stands for its files, in the order in which a person counts", () => {
  const folder = scratch();
  mkdirSync(join(folder, "old"));
  expect(() => traceFiles([folder])).toThrow(/holds no trace file; name one of its subfolders/);
  for (const name of ["10.log", "2.log", ".DS_Store", "2.log~"]) writeFileSync(join(folder, name), "");
  expect(traceFiles([folder, join(folder, "2.log")])).toEqual([join(folder, "2.log"), join(folder, "10.log")]);
});

test("a step that may have failed is refused, though other atoms are unknown after it than before", async () => {
  const log = (after: string) =>
    saved(`{"state": [["at", "a"]], "unknown": [["awake"]]}\n{"action": ["move", "a", "b"], "ok": false}\n${after}`);
  const steps = (after: string, noisy = false) => all(readTraces([log(after)], vocabulary, [], undefined, noisy));
  await expect(steps('{"state": [["awake"]], "unknown": [["at", "a"]]}')).rejects.toThrow(
    /walk:2:1: the step changed nothing, and "ok": false/,
  );
  expect(await steps('{"state": [["at", "b"]]}')).toHaveLength(1);
  await expect(steps('{"state": [["at", "b"]]}', true)).rejects.toThrow('may be noise, and "ok": false');
});
