import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { diff } from "../../src/commands/diff.js";
import { discover } from "../../src/commands/discover.js";
import { drift } from "../../src/commands/drift.js";
import { plan } from "../../src/commands/plan.js";
import { AgentError } from "../../src/core/errors.js";
import { hiddenText } from "../assess/discover/support.js";
import { scratch } from "../support/cli.js";

const WORDS = "(:types room) (:predicates (at ?r - room) (door ?a ?b - room) (lit ?r - room) (painted ?r - room))";
const ROOMS = "(:objects a b c - room) (:init (at a) (door a b) (door b a) (door b c) (door c a))";

const painter = (needs = "") =>
  hiddenText(
    `${WORDS} (:action x :parameters (?a ?b - room) :precondition (and (at ?a) (door ?a ?b)) :effect (and (not (at ?a)) (at ?b)))
     (:action y :parameters (?r - room) :precondition (at ?r) :effect (lit ?r))
     (:action z :parameters (?r - room) :precondition (and (at ?r) ${needs}) :effect (painted ?r))`,
    ROOMS,
  );

function files() {
  const folder = scratch();
  const write = (name: string, text: string): string => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  return {
    vocabulary: write("vocabulary.pddl", `(define (domain d) ${WORDS})`),
    problem: (goal: string) => write("problem.pddl", `(define (problem p) (:domain d) ${ROOMS} (:goal ${goal}))`),
    out: join(folder, "out"),
    other: join(folder, "other"),
  };
}

test("a run that a budget and then a crash cut short resumes to the same queries and model", async () => {
  const { vocabulary, out, other } = files();
  const agent = painter();
  const whole = await discover({ vocabulary, agent, out: other });
  expect(await discover({ vocabulary, agent, out, budget: 17 })).toMatchObject({
    ending: "budget",
    cost: { queries: 17 },
  });
  const broken = { ...agent, demonstrate: () => Promise.reject(new Error("flat battery")) };
  await expect(discover({ vocabulary, agent: broken, out, resume: true })).rejects.toThrow(AgentError);
  expect(JSON.parse(readFileSync(join(out, "assessment.json"), "utf8")).ending).toBe("agent-failed");
  expect(await discover({ vocabulary, agent, out, resume: true, workers: 3 })).toEqual(whole);
});

test("plan, diff and drift work on a discovered model", async () => {
  const { vocabulary, problem, out, other } = files();
  const [careless, careful] = [painter(), painter("(lit ?r)")];
  await discover({ vocabulary, agent: careless, out });
  await discover({ vocabulary, agent: careful, out: other, seed: 1 });
  const task = { model: out, problem: problem("(painted c)") };
  expect(await plan({ ...task, agent: careless })).toMatchObject({ cost: 3, execution: { status: "as-predicted" } });
  expect(await plan({ ...task, agent: careful })).toMatchObject({
    execution: { departure: { kind: "failed", step: 2 } },
  });
  const changes = [{ capability: "paint-room", part: "precondition", literal: "(lit ?room)", change: "added" }];
  expect(await diff({ before: out, after: other })).toEqual({ equal: false, signatures: [], changes });
  const drifted = await drift({ oldModel: out, problems: [task.problem], agent: careful });
  expect(drifted.changes).toMatchObject(changes);
  expect(drifted.model).toContain("; Discovered from states alone");
  // A capability may be missing, so no plan in the model does not mean that there is none.
  expect(await plan({ model: out, problem: problem("(door a c)") })).toMatchObject({ status: "not-observed" });
});

test.each([
  [{ vocabulary: "zelad" }, /bundled games \(buttons, cover, escape, pasta, snowman, zelda\).*zelda/s],
  [{ vocabulary: "pasta", rules: true }, /pasta has no rule-based agent/],
  [{ vocabulary: "zelda", size: 3 }, /--size must be a whole number from 5/],
  [{ vocabulary: "zelda", patience: 0 }, /--patience must be/],
  [{}, /there is no agent/],
  [{ agent: { command: "x" }, size: 6 }, /--size is for the agent of a bundled game/],
  [{ agent: { pddl: "domain.pddl" } }, /assess that one with assay learn/],
])("refuses %j", async (options, message) => {
  await expect(discover({ vocabulary: files().vocabulary, ...options })).rejects.toThrow(message);
});
