import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { simulatedAgent } from "../../src/agents/simulated.js";
import { atomKey, substitute } from "../../src/core/atom.js";
import { apply } from "../../src/core/semantics.js";
import { bind } from "../../src/core/vocabulary.js";
import { Candidates } from "../../src/lifted/candidates.js";
import { plain } from "../../src/report/document.js";
import { attemptsOf } from "../../src/report/evidence/attempt.js";
import { knownEffects } from "../../src/report/evidence/known-effects.js";
import { writeReports } from "../../src/report/index.js";
import { assess, domainFrom } from "../support/assess.js";
import { documentOf, editRecord, fileOf, LAMPS, learned, statementsOf } from "./support.js";

const bundled = (name: string) => domainFrom(fileOf(`domains/${name}`, "domain.pddl"));

describe("the states inside a packed query", () => {
  it.each([
    ["termes", 6],
    ["termes", undefined],
    ["blocksworld", 3],
    ["blocksworld", undefined],
  ])("are those that the agent passed through, or unknown: %s with budget %s", async (name, budget) => {
    const domain = bundled(name);
    // The full run's queries, with the audit's random ones, against what a shorter run knows.
    const { exchanges } = await assess(domain, { audit: 5 });
    const { record } = await assess(domain, { budget });
    const effects = knownEffects({ directory: "", record, vocabulary: domain });
    const tally = { right: 0, wrong: 0, unknown: 0 };
    for (const { query, answer } of exchanges) {
      const attemptAt = attemptsOf(query, answer, record.capabilities, effects);
      const world = { types: domain.types, objects: new Map(), state: new Set(query.state.map(atomKey)) };
      for (const [index, [action, ...objects]] of query.plan.slice(0, answer.executed + 1).entries()) {
        const truth = domain.actions.find((one) => one.name === action);
        const { atoms, count } = new Candidates(domain, truth);
        const compare = (lookUp) => {
          for (const atom of atoms.slice(0, count).map((one) => substitute(one, bind(truth, objects)))) {
            const value = lookUp(atom);
            tally[value === undefined ? "unknown" : value === world.state.has(atomKey(atom)) ? "right" : "wrong"]++;
          }
        };
        compare(attemptAt(index).before);
        expect(attemptAt(index).worked).toBe(apply(world, truth, objects));
        compare(attemptAt(index).after);
      }
    }
    expect(tally.wrong).toBe(0);
    expect(tally.right).toBeGreaterThan(tally.unknown);
  });

  const plan = [
    ["light", "a"],
    ["dim", "a"],
    ["light", "a"],
  ];
  const query = { objects: { a: "lamp" }, state: [["wired", "a"]], plan };
  const state = [
    ["wired", "a"],
    ["lit", "a"],
  ];
  const { actions } = domainFrom(LAMPS);

  it("are unknown after a step of which nothing is proved", () => {
    const attempt = attemptsOf(query, { executed: 3, state }, actions, new Map())(1);
    expect([attempt.before(["lit", "a"]), attempt.after(["lit", "a"])]).toEqual([undefined, undefined]);
  });

  it("do not take a step's own effect as evidence for it", async () => {
    const domain = domainFrom(LAMPS);
    const { record } = await assess(domain);
    const effects = knownEffects({ directory: "", record, vocabulary: domain });
    const attempt = attemptsOf(query, await simulatedAgent(domain).execute(query, {}), actions, effects)(1);
    expect([attempt.before(["lit", "a"]), attempt.after(["lit", "a"])]).toEqual([true, undefined]);
  });

  it("come from the answer's trace where it has one", () => {
    const attempt = attemptsOf(
      query,
      { executed: 3, state, trace: [state, query.state, state] },
      actions,
      new Map(),
    )(1);
    expect([attempt.before(["lit", "a"]), attempt.after(["lit", "a"])]).toEqual([true, false]);
  });
});

describe("the evidence for a sentence", () => {
  it.each(["rovers", "blocksworld"])("is a pair that differs in that fact, for every sentence of %s", async (name) => {
    const statements = statementsOf(await documentOf(await learned(name, { audit: 3 })), "capabilities");
    expect(statements.length).toBeGreaterThan(20);
    for (const { text, evidence } of statements) {
      const { panels } = evidence.find(({ kind }) => kind === "panels");
      expect(panels.map(({ title }) => title.split(/[: ]/)[0]).join(), text).toMatch(/^(Failed,Worked|Before,After)$/);
      const facts = panels.map(({ blocks }) => plain(blocks.find(({ items }) => items)?.items[0] ?? blocks[0].text));
      expect(
        facts.filter((fact) => / (not|no|false) |cannot/.test(fact)),
        text,
      ).toHaveLength(1);
      expect(JSON.stringify(panels)).not.toMatch(/on record|\?\w/);
    }
  });

  it("may be a step of a trace, with no journal", async () => {
    const directory = await learned(LAMPS);
    const steps = [
      { state: [["wired", "desk"]] },
      { action: ["light", "desk"] },
      {
        state: [
          ["wired", "desk"],
          ["lit", "desk"],
        ],
      },
    ];
    writeFileSync(join(directory, "inputs/trace.jsonl"), steps.map((line) => JSON.stringify(line)).join("\n"));
    editRecord(directory, (record) => {
      Object.assign(record, { agent: "none", assumptions: ["complete-traces", "good-weather"] });
      record.inputs.traces = [{ name: "monday.jsonl", file: "inputs/trace.jsonl" }];
      for (const claim of record.capabilities.flatMap(({ claims }) => claims))
        claim.evidence = [{ trace: "monday.jsonl", step: 0 }];
    });
    rmSync(join(directory, "queries.jsonl"));
    await writeReports(directory);
    const markdown = fileOf(directory, "report.md");
    expect(markdown).toContain("It worked in monday.jsonl step 1, with desk as the lamp.");
    expect(markdown).toContain("**Before**\n\n**desk is not lit.**\n\n**After**\n\n**desk is lit.**");
    expect(markdown).toContain("- Good weather.");
  });

  it("must be in the journal", async () => {
    const directory = await learned(LAMPS);
    writeFileSync(join(directory, "queries.jsonl"), fileOf(directory, "queries.jsonl").split("\n")[0]);
    await expect(writeReports(directory)).rejects.toThrow(/queries.jsonl: has no answer to query \d+/);
  });
});
