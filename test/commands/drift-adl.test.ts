import { describe, expect, test } from "vitest";
import { driftSummary } from "../../src/cli/drift-summary.js";
import { drift } from "../../src/commands/drift.js";
import { learn } from "../../src/commands/learn.js";
import { seeded } from "../../src/core/random.js";
import { diffDomains } from "../../src/lifted/equivalence/diff.js";
import { domainFrom } from "../support/assess.js";
import { textOf } from "../support/cli.js";
import { EMPTYING, following, LIFT, resetOnly, setUp } from "./drift-support.js";

const alike = (one: string, other: string): boolean => diffDomains(domainFrom(one), domainFrom(other)).equal;

describe("from any state", () => {
  test("a folder supplies the class, costs far less than learning, and gives a folder to start from", async () => {
    const { path, model, problems } = setUp();
    const old = await learn({ vocabulary: model, problems, modelClass: "adl", out: path("monday") });
    const from = (oldModel, text, out) =>
      drift({ oldModel: path(oldModel), agent: following(text), newObjects: true, out: out && path(out) });
    const same = await from("monday", LIFT, "tuesday");
    expect(same).toMatchObject({ drift: "unchanged", status: "tested", ruleChanges: [], mismatches: [] });
    expect(same.cost.queries).toBeLessThan(old.cost.queries / 3);

    const changed = await from("tuesday", EMPTYING, "wednesday");
    expect(alike(changed.model, EMPTYING)).toBe(true);
    const [{ words }] = changed.ruleChanges;
    expect(changed.ruleChanges).toMatchObject([{ capability: "open", part: "effect", status: "tested" }]);
    expect(words.before[0]).toContain("wants");
    expect(words.after[0]).not.toContain("wants");
    expect(driftSummary(changed, "out")).toContain(`- ${words.before[0]}`);
    expect(textOf(path("wednesday"), "report.md")).toContain("Its effect has changed.");
    expect((await from("wednesday", EMPTYING)).drift).toBe("unchanged");
  });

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
  test("it takes at most a quarter of the steps of learning, also from its own folder", async () => {
    const { path, model, problems } = setUp();
    const options = { vocabulary: model, problems, modelClass: "adl", start: "reachable" } as const;
    const old = await learn({ ...options, agent: resetOnly(LIFT), out: path("monday") });
    const same = await drift({ oldModel: path("monday"), agent: resetOnly(LIFT), out: path("tuesday") });
    expect(same).toMatchObject({ drift: "unchanged", start: "reachable", cost: { refusals: 0 } });
    expect(same.cost.steps).toBeLessThanOrEqual(old.cost.steps / 4);
    const changed = await drift({ oldModel: path("tuesday"), agent: resetOnly(EMPTYING) });
    expect(changed).toMatchObject({ learningSteps: old.cost.steps, ruleChanges: [{ capability: "open" }] });
  });

  test.each([true, false])("a dropped literal is found and mended (traces: %s)", async (traces) => {
    const { model: oldModel, problems } = setUp();
    const agent = resetOnly(LIFT.replace("(and (at ?f) (waits ?p ?f))", "(waits ?p ?f)"), { traces });
    const found = await drift({ oldModel, problems, modelClass: "adl", start: "reachable", agent });
    expect(found.ruleChanges).toMatchObject([{ capability: "board", before: ["(at ?f)"], direction: "widens" }]);
  });

  test("an action that now goes astray by chance gets no rule for it", async () => {
    const { model: oldModel, problems } = setUp();
    const [agent, random] = [resetOnly(LIFT), seeded(0)];
    const execute = (query, context) => {
      const end = query.plan.findIndex(([name]) => name === "go" && random() < 0.4);
      return agent.execute({ ...query, plan: end < 0 ? query.plan : query.plan.slice(0, end) }, context);
    };
    const found = await drift({ oldModel, problems, modelClass: "adl", start: "reachable", agent: { execute } });
    expect(found).toMatchObject({ drift: "changed", ruleChanges: [] });
    expect(found.capabilities[0].contradiction.cause).toBe("chance");
  });
});
