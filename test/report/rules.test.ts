import { cpSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { simulatedAgent } from "../../src/agents/simulated.js";
import { validationLines } from "../../src/cli/plan-text.js";
import { summary } from "../../src/cli/summary.js";
import { diff, InputError, learn, plan, report, validate } from "../../src/index.js";
import { domainFrom } from "../support/assess.js";
import { documentOf, editRecord, fileOf, HOSTILE, scratch, statementsOf } from "./support.js";

const LIFT = `(define (domain lift) (:types passenger floor)
  (:predicates (aboard ?p - passenger) (served ?p - passenger) (wants ?p - passenger ?f - floor) (at ?f - floor) (lit))
  (:action stop :parameters (?f - floor) :precondition (and (at ?f) (lit))
    :effect (forall (?p - passenger) (when (and (aboard ?p) (wants ?p ?f)) (served ?p))))
  (:action light :parameters () :effect (lit)))`;
const PROBLEM = `(define (problem one) (:domain lift) (:objects ann - passenger top - floor)
  (:init (at top) (aboard ann) (wants ann top)) (:goal (served ann)))`;
const predicates = {
  aboard: { true: "{0} is aboard", false: "{0} is not aboard" },
  at: { true: "the lift is at {0}", false: "the lift is not at {0}" },
  lit: { true: "the light is on", false: "the light is off" },
};
const RULE = "Every passenger who is aboard and wants the floor is then served.";
const OVERSTATED = /prove|exact|guaranteed|claim/i;

const [vocabulary, problem] = [scratch("lift.pddl", LIFT), scratch("problem.pddl", PROBLEM)];
const simulated = simulatedAgent(domainFrom(LIFT));

/** Complains of the dark first, whatever else is wrong. */
const talker = {
  async execute(query, context) {
    const answer = await simulated.execute(query, context);
    const lit = answer.state.some(([name]) => name === "lit");
    return answer.executed < query.plan.length ? { ...answer, message: lit ? HOSTILE : "too dark" } : answer;
  },
};

async function run(options = {}) {
  const [out, glossary] = [scratch("out"), scratch("glossary.json", JSON.stringify({ predicates }))];
  const given = { vocabulary, problems: [problem], agent: talker, modelClass: "adl", newObjects: true, glossary };
  const result = await learn({ ...given, out, ...options });
  return { out, result, markdown: fileOf(out, "report.md"), terminal: await summary(result, out) };
}

const visible = (html) => html.replace(/<(style|script)>.*?<\/\1>|<[^>]*>/gs, "");

describe("a tested model", async () => {
  const lift = await run();

  /** The report on a copy of its folder. */
  async function reportAfter(edit) {
    const directory = scratch("copy");
    cpSync(lift.out, directory, { recursive: true });
    await report({ directory: editRecord(directory, edit) });
    return fileOf(directory, "report.md");
  }

  test("is said in the glossary's words, and is nowhere called proved", () => {
    for (const text of [lift.terminal, lift.markdown, visible(fileOf(lift.out, "report.html"))]) {
      expect(text).toContain(RULE);
      expect(text).not.toMatch(OVERSTATED);
    }
  });

  test("says how many tests each capability passed, and what they aimed at", () => {
    const { successes, failures, justMet } = lift.result.capabilities[0].tests;
    expect(lift.terminal).toContain(`2 conditions, 1 effect, ${successes + failures} fresh tests passed`);
    expect(lift.markdown).toContain(`${successes} steps that worked and ${failures} that failed`);
    expect(lift.markdown).toContain(`${justMet} tried a situation in which a rule only just applied`);
  });

  test("shows each witness with the one fact in which its attempts differ", () => {
    const evidence = lift.markdown.split(`> ${RULE}`)[1].split("### Evidence")[0];
    expect(evidence).toMatch(/differ only in whether \S+ wants \S+:/);
    expect(evidence).toMatch(
      /only in whether (\S+) is aboard:.*?\1 is aboard\..*?\1 is served.*?\1 is not aboard.*?did not make/s,
    );
  });

  test("quotes the agent, as text, beside the condition that explains it", async () => {
    const notes = statementsOf(await documentOf(lift.out), "capabilities").flatMap(({ note }) => note ?? []);
    expect(notes).toHaveLength(2);
    expect(lift.markdown).toMatch(/- The light is on\..*Otherwise the agent said: “too dark”/);
    expect(lift.markdown).toMatch(/- The lift is at the floor\..*Otherwise the agent said: “\\<img/);
    expect(fileOf(lift.out, "report.html")).not.toContain("<img");
  });

  test("lists what was never seen", () => {
    expect(lift.terminal).toContain("Never failed: light.\nChanged by no rule: aboard, wants and at.");
    expect(lift.markdown).toMatch(/never failed\n\n.*\n\n- Light\n/);
    expect(lift.markdown).toMatch(/never changed\n\n.*\n\n- Whether a passenger is aboard\./);
    expect(lift.markdown).toMatch(/never undone\n\n.*\n\n- A passenger is served\.\n- The light is on\./);
  });

  test("opens in report, plan, validate and diff, and guarantees nothing", async () => {
    expect((await report({ directory: lift.out })).verdict).toContain("The agent can do 2 things");
    expect(fileOf(lift.out, "report.md")).toBe(lift.markdown);
    for (const model of [lift.out, join(lift.out, "model.pddl")]) {
      const guarantee = { status: "unknown", modelClass: "adl" };
      expect(await plan({ model, problem })).toMatchObject({ status: "solved", modelStatus: "tested", guarantee });
      const lines = validationLines(await validate({ model, problem, plan: scratch("plan", "(light) (stop top)") }));
      expect(lines).toEqual([expect.stringContaining("is valid"), expect.stringContaining("promises nothing")]);
      expect((await diff({ before: model, after: vocabulary })).equal).toBe(true);
    }
  });

  test("shows an example where a rule has no witness, and marks a rule that has few", async () => {
    const markdown = await reportAfter((record) => {
      record.start = "reachable";
      for (const rule of record.capabilities[0].rules) {
        rule.examples = rule.part === "effect" ? 2 : 3;
        for (const literal of rule.literals) literal.witness = [];
      }
    });
    expect(markdown).toContain(`- ${RULE} [? Few examples]`);
    expect(markdown).toContain(`- Stop: ${RULE} (2 examples)`);
    expect(markdown).toContain("- The light is on. [≈ Tested]");
    expect(markdown.split(`> ${RULE}`)[1]).toMatch(/^\s+No two attempts.*?Worked.*?(\S+) is aboard.*?\1 is served/s);
  });

  test("shows the steps that its rules get wrong", async () => {
    const markdown = await reportAfter(({ capabilities: [stop] }) => {
      Object.assign(stop, { status: "partial", unexplained: stop.rules.at(-1).evidence });
    });
    expect(markdown).toMatch(/1 step unexplained.*Unexplained:\s+The rules do not predict.*is served/s);
  });

  test("is refused with the place and the cause if a rule is damaged", async () => {
    const damage = (record) => Object.assign(record.capabilities[0].rules[0], { formula: "(up ?f)" });
    const error = await reportAfter(damage).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(/assessment\.json is damaged: in a rule of stop.*predicate up is not declared/s);
  });
});

test("a run that is cut short is incomplete, and says what never worked", async () => {
  const { terminal, markdown } = await run({
    budget: 2,
    agent: { execute: ({ state }) => ({ executed: 0, state, message: "on strike" }) },
  });
  expect(terminal).toMatch(/^lift: partial\. None of .* is fully tested.*Never worked: stop and light\./s);
  expect(markdown).toContain("“on strike” (query 1 step 1)");
  expect(terminal + markdown).not.toMatch(OVERSTATED);
});

test("two outcomes of one step stand side by side", async () => {
  const states = [[["lit"]], []];
  const trace = (state) =>
    scratch(
      "trace.jsonl",
      [{ state: [] }, { action: ["light"] }, { state }].map((line) => JSON.stringify(line)).join("\n"),
    );
  const { out, terminal, markdown } = await run({
    agent: undefined,
    newObjects: undefined,
    vocabulary: scratch("v.pddl", LIFT.replace(/:precondition.*?\)\)\)\)/s, ")").replace(":effect (lit)", "")),
    traces: states.map(trace),
  });
  const { blocks } = (await documentOf(out)).sections[1].blocks.at(-1);
  expect(blocks.find(({ kind }) => kind === "panels").panels).toHaveLength(2);
  expect(markdown).toMatch(/two outcomes in the same state.*The light is on\..*It changed nothing/s);
  expect(terminal + markdown).not.toMatch(OVERSTATED);
});
