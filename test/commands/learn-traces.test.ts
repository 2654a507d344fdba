import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import courier from "../../examples/agent.js";
import { modelOf } from "../../src/core/model.js";
import { learn } from "../../src/index.js";
import { loadSource, readProblem } from "../../src/pddl/index.js";
import { domainFrom, unsafeSteps } from "../support/assess.js";
import { assessmentIn, scratch, textOf } from "../support/cli.js";

const [vocabulary, problem] = ["examples/vocabulary.pddl", "examples/problem.pddl"];
const { init } = readProblem(await loadSource(problem), domainFrom(textOf(vocabulary)));
const ROUND = ["pick letter hall", "move hall office", "drop letter office", "move office hall"];

function saved(text: string): string {
  const path = join(scratch(), "file");
  writeFileSync(path, text);
  return path;
}

/** The courier's log, in which `edit` may change the state after each number of steps. */
function logged(edit = (state, _steps: number) => state): string {
  const plan = ROUND.map((step) => step.split(" "));
  const stateAfter = (steps: number) => edit(courier.execute({ state: init, plan: plan.slice(0, steps) }).state, steps);
  const entries = plan.flatMap((action, index) => [{ action }, { state: stateAfter(index + 1) }]);
  return saved([{ state: stateAfter(0) }, ...entries].map((entry) => JSON.stringify(entry)).join("\n"));
}

test("traces alone need no problem, prove effects by file and step, and prove no precondition", async () => {
  const [out, trace] = [scratch(), logged()];
  const result = await learn({ vocabulary, traces: [trace], out });
  expect(result).toMatchObject({ status: "partial", agent: "none", cost: { queries: 0 } });
  const held = result.capabilities.flatMap(({ claims }) => claims.filter(({ holds }) => holds));
  expect(held.filter(({ part, status }) => part === "precondition" && status === "proved")).toEqual([]);
  expect(held.find(({ part, literal }) => part === "effect" && literal === "(holding ?p)")).toMatchObject({
    status: "proved",
    evidence: [{ trace, step: 0 }],
  });
  expect(result.safeModel).toContain("(not (locked ?to))");
  expect(textOf(out, assessmentIn(out).inputs.traces[0].file)).toBe(textOf(trace));
});

test("traces save queries, and give the same model", async () => {
  const options = { vocabulary, problems: [problem], agent: courier, audit: 0 };
  const [without, helped] = [await learn(options), await learn({ ...options, traces: [logged()] })];
  expect(helped.model).toBe(without.model);
  expect(helped.cost.queries).toBeLessThan(without.cost.queries);
});

test("traces that contradict each other are named by file and step", async () => {
  const traces = [logged(), logged((state, steps) => (steps === 4 ? [...state, ["locked", "hall"]] : state))];
  const { status, capabilities } = await learn({ vocabulary, traces });
  expect([status, ...capabilities.map((one) => one.status)]).toEqual([
    "contradicted",
    "contradicted",
    "partial",
    "partial",
  ]);
  const { evidence, explanation } = capabilities[0].contradiction;
  expect(evidence).toContainEqual({ trace: traces[1], step: 3 });
  expect(explanation).toContain(`${traces[1]}, step 4`);
});

test("a trace without the static facts is refused beside its problem, and else warned of", async () => {
  const traces = [logged((state) => state.filter(([name]) => name !== "door"))];
  await expect(learn({ vocabulary, problems: [problem], traces })).rejects.toThrow("leave out the static facts");
  const warnings: string[] = [];
  await learn({ vocabulary, traces, onWarning: (warning) => warnings.push(warning) });
  expect(warnings).toEqual([expect.stringContaining("mentions door")]);
});

test.each([
  ["(:state (at a)) (:action (go a a)) (:state (at a))"],
  ["(:state (at a)) (:action (go a a)) (:state (at a)) (:action (go a b)) (:state (at b))"],
  ["(:state (at a)) (:action (go a b)) (:state (at b)) (:action (go b b)) (:state (at b))"],
])("equal arguments leave the safe model safe: %s", async (entries) => {
  const truth = `(define (domain walk) (:types place) (:predicates (at ?p - place))
    (:action go :parameters (?from ?to - place) :precondition (at ?from) :effect (and (not (at ?from)) (at ?to))))`;
  const { status, safeModel } = await learn({ vocabulary: saved(truth), traces: [saved(`(:trajectory ${entries})`)] });
  expect(status).toBe("partial");
  expect(unsafeSteps(modelOf(domainFrom(truth)), modelOf(domainFrom(safeModel)))).toEqual([]);
});
