import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { summary } from "../../src/cli/summary.js";
import { learn } from "../../src/index.js";
import { scratch, textOf } from "../support/cli.js";

function hall() {
  const folder = scratch();
  const saved = (name, text) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  const vocabulary = saved(
    "domain.pddl",
    `(define (domain hall) (:predicates (wired) (lit))
       (:action light :precondition (wired) :effect (lit)) (:action wire :effect (wired)))`,
  );
  const problems = [saved("problem.pddl", "(define (problem p) (:domain hall) (:init) (:goal (lit)))")];
  const trace = (steps) => [saved("log.traj", `(:trajectory ${steps})`)];
  return { options: { vocabulary, problems, out: join(folder, "out") }, trace };
}

test("capabilities that were left out are not counted", async () => {
  const { options } = hall();
  expect(await summary(await learn({ ...options, only: ["light"] }), options.out)).toMatch(
    /^hall: partial. Everything is proved for the one capability assessed.\n/,
  );
});

test("an exact result that is resumed without its agent asks for nothing more", async () => {
  const { options, trace } = hall();
  await learn(options);
  const result = await learn({ ...options, resume: true, traces: trace("(:state) (:action (wire)) (:state (wired))") });
  const [terminal, report] = [await summary(result, options.out), textOf(options.out, "report.md")];
  expect(terminal).toContain("answers are those that the folder already held");
  expect(terminal).not.toMatch(/No agent was asked|--resume/);
  expect(report).toContain("Nothing more needs asking");
});

test("a failure is not among the steps that rule out its other causes", async () => {
  const out = scratch();
  await learn({ vocabulary: "gripper", out });
  const cited = [
    ...textOf(out, "report.md").matchAll(/It failed in (.*)\. These steps rule out any other cause: (.*)\./g),
  ];
  expect(cited.length).toBeGreaterThan(0);
  for (const [, failure, others] of cited) expect(others.split(/, | and /)).not.toContain(failure);
});

test("a contradiction without a named cause is not given one", async () => {
  const { options, trace } = hall();
  const result = await learn({ ...options, traces: trace("(:state) (:action (wire)) (:state (wired))") });
  const contradiction = { cause: "unknown", explanation: "A step failed, and yet changed something.", evidence: [] };
  const capabilities = result.capabilities.map((one) => ({ ...one, status: "contradicted", contradiction }));
  expect(await summary({ ...result, status: "contradicted", capabilities }, options.out)).toMatch(
    /For each of its 2 capabilities.*wire +contradicted +no fixed list of conditions and effects fits what it did/s,
  );
});
