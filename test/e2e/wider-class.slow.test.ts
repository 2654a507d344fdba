import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assay, journalIn, scratch, shell } from "../support/cli.js";

const DOMAIN = `(define (domain lamps) (:predicates (lit ?l) (wired ?l))
  (:action light :parameters (?l) :effect (when (wired ?l) (lit ?l))))`;

test("the command that a contradicted run prints goes on from its answers to a tested model", async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "it's lamps.pddl"), DOMAIN);
  const first = await assay(["learn", "it's lamps.pddl", "--new-objects"], { cwd });
  expect(first.code, first.stderr).toBe(1);
  const out = join(cwd, "assay-out", "it's lamps");
  const earlier = journalIn(out);
  const second = await shell(first.stdout.trim().split("\n").at(-1), { cwd });
  expect(second.stdout, second.stderr).toMatch(/^lamps: tested\..*If the object is wired, the object is then lit\./s);
  expect(journalIn(out).slice(0, earlier.length)).toEqual(earlier);
});
