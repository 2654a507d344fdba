import { symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { findTasks } from "../../../src/commands/bench/find.js";
import { tree } from "./support.js";

const empty = (paths: string) => tree(Object.fromEntries(paths.split(/\s+/).map((path) => [path, ""])));
const lines = (tasks) =>
  tasks.map(
    ({ name, domain, problems }) => `${name}: ${[domain, ...problems].map((path) => basename(path)).join(" ")}`,
  );

test.each([
  ["a/domain.pddl a/p10.pddl a/p2.pddl a/notes.txt a/._p1.pddl", ["a: domain.pddl p2.pddl p10.pddl"]],
  ["a/DOMAIN.PDDL a/P1.PDDL", ["a: DOMAIN.PDDL P1.PDDL"]],
  [
    "a/p1-domain.pddl a/p1-airport10.pddl a/p10-domain.pddl a/p10-airport1.pddl",
    ["a/p1: p1-domain.pddl p1-airport10.pddl", "a/p10: p10-domain.pddl p10-airport1.pddl"],
  ],
  [
    "a/domain_p01.pddl a/p01.pddl a/domain-p02.pddl a/p02.pddl a/domain.pddl a/p03.pddl",
    ["a: domain.pddl p03.pddl", "a/p01: domain_p01.pddl p01.pddl", "a/p02: domain-p02.pddl p02.pddl"],
  ],
  ["a/domain.pddl a/instances/instance-1.pddl", ["a: domain.pddl instance-1.pddl"]],
  [
    "a/domains/domain-1.pddl a/domains/domain-11.pddl a/instances/instance-1.pddl a/instances/instance-11.pddl",
    ["a/1: domain-1.pddl instance-1.pddl", "a/11: domain-11.pddl instance-11.pddl"],
  ],
  ["a/lift-domain.pddl a/prob.pddl", ["a/lift: lift-domain.pddl prob.pddl"]],
  ["a/domain.pddl a/typed/domain.pddl a/typed/p.pddl", ["a: domain.pddl", "a/typed: domain.pddl p.pddl"]],
  ["a/domain.pddl a/out/model.pddl a/out/queries.jsonl", ["a: domain.pddl"]],
])("%s", (paths, expected) => {
  expect(lines(findTasks([empty(paths)]))).toEqual(expected);
});

test("with `smallest`, a folder gives its smallest problem with that problem's own domain", () => {
  const sizes = {
    one: { domain: 1, "domain-typed": 1, p1: 30, p2: 10, p10: 10 },
    after: { "p01-domain": 1, "p01-big": 9, "p02-domain": 50, "p02-small": 8, "p03-domain": 1, stray: 1 },
    under: { domain_p20_1: 1, p20_1: 9, domain_p20_2: 1, p20_2: 3 },
    dash: { "domain-p01": 1, p01: 7, "domain-p02": 1, p02: 7 },
    bare: { "domain-a": 1, "domain-b": 1 },
  };
  const files = Object.entries(sizes).flatMap(([folder, own]) =>
    Object.entries(own).map(([name, size]) => [`${folder}/${name}.pddl`, " ".repeat(size)]),
  );
  expect(lines(findTasks([tree(Object.fromEntries(files))], undefined, true))).toEqual([
    "after: p02-domain.pddl p02-small.pddl",
    "bare: domain-a.pddl",
    "dash: domain-p01.pddl p01.pddl",
    "one: domain.pddl p2.pddl p10.pddl p1.pddl",
    "under: domain_p20_2.pddl p20_2.pddl",
  ]);
});

test("names depend on neither the order of the folders nor their overlap", () => {
  const base = empty("x/a/domain.pddl y/a/domain.pddl");
  const [x, y] = [join(base, "x"), join(base, "y")];
  for (const folders of [
    [x, y],
    [y, x, y],
    [base, x],
  ])
    expect(findTasks(folders).map(({ name }) => name)).toEqual(["x/a", "y/a"]);
  expect(findTasks([join(x, "a")])[0].name).toBe("a");
});

test("follows links, but not in circles", () => {
  const base = empty("a/domain.pddl");
  symlinkSync(base, join(base, "a", "loop"));
  symlinkSync(empty("domain.pddl"), join(base, "b"));
  expect(lines(findTasks([base]))).toEqual(["a: domain.pddl", "b: domain.pddl"]);
});

test("uses the bundled domains, all or by name", () => {
  expect(lines(findTasks([]))).toContain("rovers: domain.pddl problem.pddl");
  expect(findTasks(["rovers", "gripper"]).map(({ name }) => name)).toEqual(["gripper", "rovers"]);
});

test("says what it passes over or cannot search", () => {
  const base = empty("a/domain.pddl b/lift.pddl");
  const warnings: string[] = [];
  findTasks([base], (text) => warnings.push(text));
  expect(warnings).toEqual([expect.stringContaining(`${join(base, "b")}: passed over`)]);
  expect(() => findTasks([join(base, "b")])).toThrow("holds no domain file");
  expect(() => findTasks([join(base, "c")])).toThrow("no such folder");
  expect(() => findTasks([join(base, "a/domain.pddl")])).toThrow("expected a folder");
});
