/** Needs a Python that has Minigrid: `pip install minigrid`, and its path in MINIGRID_PYTHON. */
import { join } from "node:path";
import { expect, test } from "vitest";
import { assay, assessmentIn, quoted, scratch, textOf } from "../support/cli.js";

const python = process.env.MINIGRID_PYTHON;

test.skipIf(!python)("DoorKey's capabilities are discovered and drawn", async () => {
  const out = join(scratch(), "out");
  const [vocabulary, glossary, agent] = ["vocabulary.pddl", "glossary.json", "agent.py"].map(
    (file) => `examples/minigrid/${file}`,
  );
  const run = await assay([
    "discover",
    vocabulary,
    "--glossary",
    glossary,
    "--agent-cmd",
    quoted(python, agent),
    "--out",
    out,
  ]);
  expect(run.code, run.stderr).toBe(0);

  const predicates = ({ claims }, part: string): string[] =>
    claims
      .filter((claim) => claim.holds && claim.part === part)
      .map(({ literal }) => literal.replace("(not (", "(-").match(/[\w-]+/)[0])
      .sort();
  const { capabilities } = assessmentIn(out);
  const byEffects = Object.fromEntries(
    capabilities.map((one) => [predicates(one, "effect").join(" "), predicates(one, "precondition")]),
  );
  expect(Object.keys(byEffects).sort()).toEqual([
    "-agent-at agent-at",
    "-agent-at agent-at finished",
    "-bare -carrying -passable key-at",
    "-key-at bare carrying passable",
    "-locked open passable",
    "-open -passable",
    "open passable",
  ]);
  expect(byEffects["-locked open passable"]).toEqual(expect.arrayContaining(["carrying", "adjacent", "agent-at"]));
  expect(byEffects["open passable"]).not.toContain("carrying");
  expect(textOf(out, "report.html").match(/class="scenes"/g)).toHaveLength(7);
});
