import { describe, expect, test } from "vitest";
import { randomAdl } from "../../benchmarks/support/random-adl.js";
import { OldRules } from "../../src/assess/adl/drift/old-rules.js";
import { drift } from "../../src/commands/drift.js";
import { learn } from "../../src/commands/learn.js";
import { written } from "../../src/evidence/adl/pddl/action.js";
import { diffDomains } from "../../src/lifted/equivalence/diff.js";
import { alike, EMPTYING, following, LIFT, resetOnly, setUp } from "./drift-support.js";

test("any action, read as rules and written again, behaves as it did", () => {
  for (let seed = 0; seed < 12; seed++) {
    const { domain } = randomAdl(seed);
    const { rules } = new OldRules({ vocabulary: domain, domain, gaps: new Map() }, domain);
    const again = { ...domain, actions: [...rules.values()].map((one) => written(one).action) };
    expect(diffDomains(domain, again, { objects: 1 }), `seed ${seed}`).toMatchObject({ equal: true });
  }
});

describe("from any state", () => {
  test.each([
    ["a dropped literal", "(not (at ?to)) (forall", "(forall", "widens"],
    ["a new literal", "(and (at ?f) (waits ?p ?f))", "(and (at ?f) (waits ?p ?f) (not (aboard ?p)))", "narrows"],
    [
      "a new alternative",
      ":precondition (at ?f)",
      ":precondition (or (at ?f) (exists (?p - person) (waits ?p ?f)))",
      "widens",
    ],
    ["a literal under a quantifier", "(imply (aboard ?p) (not (wants ?p ?from)))", "(not (wants ?p ?from))", "narrows"],
    [
      "a new effect",
      "(and (aboard ?p) (not (waits ?p ?f)))",
      "(and (aboard ?p) (not (waits ?p ?f)) (not (wants ?p ?f)))",
    ],
  ])("%s is found from a bare model file", async (_, was, is, direction = undefined) => {
    const { model: oldModel, problems } = setUp();
    const today = LIFT.replace(was, is);
    for (const newObjects of [true, false]) {
      const found = await drift({ oldModel, problems, modelClass: "adl", agent: following(today), newObjects });
      expect(found.ruleChanges.map((change) => change.direction)).toEqual([direction]);
      expect(alike(found.model, today)).toBe(true);
    }
  });

  test("a STRIPS model gains a conditional effect", async () => {
    const { file, problems } = setUp();
    const plain = LIFT.replace(/\(:action go.*?(?=\(:action board)/s, "").replace(/\(:action open.*/s, ")");
    const today = plain.replace("(and (aboard ?p)", "(and (when (not (wants ?p ?f)) (aboard ?p))");
    const found = await drift({
      oldModel: file("plain.pddl", plain),
      problems,
      modelClass: "adl",
      agent: following(today),
    });
    expect(found.ruleChanges).toMatchObject([
      { before: ["(aboard ?p)"], after: ["(when (not (wants ?p ?f)) (aboard ?p))"] },
    ]);
  });

  test("a run that is cut short rules nothing out, and names no rule that it has not tested", async () => {
    const { model: oldModel, path } = setUp();
    const options = { oldModel, modelClass: "adl", newObjects: true } as const;
    expect((await drift({ ...options, agent: following(LIFT), budget: 1 })).drift).toBe("unknown");
    const open = { ...options, agent: following(EMPTYING), only: ["open"], out: path("out") };
    const cut = await drift({ ...open, budget: 1 });
    expect(cut).toMatchObject({ drift: "changed", ruleChanges: [], mismatches: [{ lost: expect.any(Array) }] });
    expect((await drift({ ...open, resume: true })).ruleChanges).toMatchObject([{ status: "tested" }]);
  });

  test("what the old folder had not tested is learned anew, and not compared", async () => {
    const { path, model, problems } = setUp();
    await learn({ vocabulary: model, problems, modelClass: "adl", only: ["open"], budget: 3, out: path("old") });
    const found = await drift({ oldModel: path("old"), agent: following(LIFT), only: ["open"], newObjects: true });
    expect(found).toMatchObject({ drift: "unknown", unknownBefore: ["open"], ruleChanges: [] });
  });

  test("a class or an option that does not fit is refused", async () => {
    const { path, model, problems } = setUp();
    const agent = following(LIFT);
    await learn({ vocabulary: model, problems, modelClass: "adl", budget: 3, out: path("old") });
    const oldModel = path("old");
    await expect(drift({ oldModel: model, agent })).rejects.toThrow("unless you give --class adl");
    await expect(drift({ oldModel, agent, modelClass: "strips" })).rejects.toThrow("was learned with --class adl");
    await expect(drift({ oldModel, agent, scope: "suspects" })).rejects.toThrow("is for the class strips");
  });
});

describe("for an agent that can only be reset", () => {
  test.each([true, false])("a dropped literal is found and mended (traces: %s)", async (traces) => {
    const { model: oldModel, problems } = setUp();
    const agent = resetOnly(LIFT.replace("(and (at ?f) (waits ?p ?f))", "(waits ?p ?f)"), { traces });
    const found = await drift({ oldModel, problems, modelClass: "adl", start: "reachable", agent });
    expect(found.ruleChanges).toMatchObject([{ capability: "board", before: ["(at ?f)"], direction: "widens" }]);
  });
});
