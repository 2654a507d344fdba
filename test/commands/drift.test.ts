import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { driftSummary } from "../../src/cli/drift-summary.js";
import { drift } from "../../src/commands/drift.js";
import { learn } from "../../src/commands/learn.js";
import { report } from "../../src/commands/report.js";
import { domainFrom } from "../support/assess.js";
import { journalIn, scratch, textOf } from "../support/cli.js";
import { flakyAgent } from "../support/flaky-agent.js";

const GO = "(:action go :parameters (?from ?to - room) :precondition (and (at ?from) (door ?from ?to))";
const JUMP = "(:action jump :parameters (?from ?to - room) :precondition (at ?from)";
const MOVES = ":effect (and (not (at ?from)) (at ?to)))";
const OLD = `(define (domain house) (:types room) (:predicates (at ?r - room) (door ?a ?b - room) (lit ?r - room))
  ${GO} ${MOVES} ${JUMP} ${MOVES})`;
const NARROWED = OLD.replace(":precondition (at ?from)", ":precondition (and (at ?from) (lit ?to))");
const WIDENED = OLD.replace("(and (at ?from) (door ?from ?to))", "(at ?from)");
const DOORS = "(door a b) (door b c)";
const PROBLEM = `(define (problem p) (:domain house) (:objects a b c - room) (:init (at a) ${DOORS}) (:goal (at c)))`;
const walk = (...rooms: string[]): string =>
  `(:trajectory ${rooms.map((room, at) => `${at > 0 ? `(:action (go ${rooms[at - 1]} ${room}))` : ""} (:state (at ${room}) ${DOORS})`).join(" ")})`;

function setUp(today = OLD) {
  const folder = scratch();
  const file = (name: string, text: string): string => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  const [oldModel, problems] = [file("old.pddl", OLD), [file("problem.pddl", PROBLEM)]];
  const options = { oldModel, problems, agent: { pddl: file("today.pddl", today) }, audit: 0 };
  return { file, options, out: join(folder, "out"), earlier: join(folder, "earlier") };
}

const brief = ({ changes }) => changes.map((one) => `${one.capability} ${one.change} ${one.literal} ${one.direction}`);

describe("with an agent", () => {
  test("a negative precondition that the old folder assumed away is no proved change", async () => {
    const { options, earlier } = setUp(
      OLD.replace(":precondition (at ?from)", ":precondition (and (at ?from) (not (lit ?to)))"),
    );
    const { oldModel: vocabulary, problems, agent } = options;
    await learn({
      vocabulary,
      problems,
      agent,
      start: "reachable",
      positivePreconditions: true,
      audit: 0,
      out: earlier,
    });
    const suspects = expect.arrayContaining([
      expect.objectContaining({ cause: "unknown-before", literals: ["(not (lit ?to))"] }),
    ]);
    expect(await drift({ ...options, oldModel: earlier })).toMatchObject({ drift: "unknown", changes: [], suspects });
  });

  test("nor is a condition that the old folder blamed in place of such a precondition", async () => {
    const { options, earlier, file } = setUp(OLD.replace(":precondition (at ?from)", ":precondition (not (lit ?to))"));
    const problems = [
      file(
        "lit.pddl",
        "(define (problem p) (:domain house) (:objects a b - room) (:init (at a) (lit b)) (:goal (at b)))",
      ),
    ];
    const { oldModel: vocabulary, agent } = options;
    await learn({
      vocabulary,
      problems,
      agent,
      start: "reachable",
      positivePreconditions: true,
      audit: 0,
      out: earlier,
    });
    expect(textOf(earlier, "assessment.json")).not.toContain("contradicted");
    expect(await drift({ ...options, oldModel: earlier })).toMatchObject({ drift: "unknown", changes: [] });
  });

  test("nor is adding back a required atom, if the old folder had not seen the delete that makes it matter", async () => {
    const { earlier, file } = setUp();
    const oldModel = file(
      "kept.pddl",
      `(define (domain d) (:types t) (:constants k - t) (:predicates (p0 ?y0 - t ?y1 - t) (p1 ?y0 - t ?y1 - t))
      (:action a0 :parameters (?x0 - t ?x1 - t) :precondition (and (p0 ?x1 ?x1) (p1 k k))
        :effect (and (not (p0 ?x1 ?x1)) (p1 k k) (not (p1 ?x1 k))))
      (:action a1 :parameters () :precondition (and)
        :effect (and (p1 k k))))`,
    );
    const problems = [
      file(
        "start.pddl",
        `(define (problem p) (:domain d) (:objects t0 - t t1 - t t2 - t)
      (:init (p0 k k) (p0 t0 k) (p0 t0 t1) (p0 t0 t2) (p0 t2 k) (p0 t2 t0) (p0 t2 t1) (p0 t2 t2) (p1 k t1) (p1 t0 k) (p1 t0 t1) (p1 t0 t2) (p1 t1 t2) (p1 t2 t2)) (:goal (and)))`,
      ),
    ];
    const agent = { pddl: oldModel };
    await learn({
      vocabulary: oldModel,
      problems,
      agent,
      start: "reachable",
      positivePreconditions: true,
      budget: 40,
      audit: 0,
      out: earlier,
    });
    expect(await drift({ agent, oldModel: earlier, audit: 0 })).toMatchObject({ drift: "unknown", changes: [] });
  });

  test("a folder that assumed positive preconditions, rightly, still tells an unchanged agent from a changed one", async () => {
    const { options, earlier } = setUp();
    await learn({ ...options, vocabulary: options.oldModel, positivePreconditions: true, out: earlier });
    for (const scope of ["all", "suspects"])
      for (const positivePreconditions of [true, false])
        expect((await drift({ ...options, oldModel: earlier, scope, positivePreconditions })).drift).toBe("unchanged");
    const { agent } = setUp(NARROWED.replace("(lit ?to)", "(not (lit ?to))")).options;
    expect(brief(await drift({ ...options, oldModel: earlier, agent }))).toEqual([
      "jump added (not (lit ?to)) narrows",
    ]);
  });

  test("the verdict speaks only for what was compared", async () => {
    const { options, out } = setUp(NARROWED);
    const summary = async (more) => driftSummary(await drift({ ...options, ...more }), out);
    expect(await summary({ skip: ["jump"] })).toMatch(/^house: unchanged in the capabilities that were assessed\./);
    expect(await summary({ skip: ["jump"], scope: "suspects" })).toMatch(/^house: no change found in the capabilities/);
    expect(await summary({ skip: ["jump"], positivePreconditions: true })).toContain("no precondition is negative");
  });

  test("a simulated agent that declares other capabilities or types is not passed in silence", async () => {
    const { options } = setUp(OLD.replace(JUMP, `(:action wait :parameters ()) ${JUMP}`));
    const warnings = [];
    const onWarning = (message) => warnings.push(message);
    await drift({ ...options, onWarning });
    expect(warnings).toEqual([expect.stringMatching(/capability wait.*--vocabulary/)]);
    expect(await drift({ ...options, vocabulary: options.agent.pddl, onWarning })).toMatchObject({ drift: "changed" });
    expect(warnings).toHaveLength(1);
  });

  test("a capability that no longer works is named, and is one suspect", async () => {
    const { options, out } = setUp(
      OLD.replace(":precondition (at ?from)", ":precondition (and (lit ?to) (not (lit ?to)))"),
    );
    const result = await drift({ ...options, out, budget: 60 });
    expect(result.suspects).toMatchObject([{ capability: "jump", cause: "mismatch" }]);
    expect(driftSummary(result, out)).toMatch(/^house: changed\. The old model of jump is refuted/);
  });

  test("a new precondition is proved, and the report says it in a sentence with its evidence", async () => {
    const { options, out } = setUp(NARROWED);
    const result = await drift({ ...options, out });
    expect(brief(result)).toEqual(["jump added (lit ?to) narrows"]);
    const [{ query, step }] = result.changes[0].evidence;
    expect(journalIn(out)[query - 1].result.executed).toBe(step);
    const page = textOf(out, "report.md");
    expect(page).toMatch(/It can now do this only when .*lit.*This narrows what the agent can do/);
    expect(page).toContain(`Failed: query ${query} step ${step + 1}`);
    expect(textOf(out, "inputs/before.pddl")).toBe(OLD);
    await report({ directory: out });
    expect(textOf(out, "report.md")).toBe(page);
  });

  test("only the scope all finds a dropped precondition, and the other says that it did not look", async () => {
    const { options, out } = setUp(WIDENED);
    expect(brief(await drift(options))).toEqual(["go removed (door ?from ?to) widens"]);
    const result = await drift({ ...options, scope: "suspects", out });
    expect(result).toMatchObject({ drift: "unchanged", status: "partial", changes: [] });
    const claim = result.capabilities[0].claims.find(({ literal }) => literal === "(door ?from ?to)");
    expect(claim).toMatchObject({ holds: true, status: "carried", evidence: [] });
    expect(driftSummary(result, out)).toContain("Dropped preconditions were not checked");
    expect(textOf(out, "report.md")).toContain("Dropped conditions were not checked");
  });

  test("a run that is cut short cannot tell, and goes on where it stopped", async () => {
    const { options, out } = setUp();
    for (const scope of ["all", "suspects"]) {
      expect(await drift({ ...options, scope, budget: 1, out: out + scope })).toMatchObject({ drift: "unknown" });
      const resumed = await drift({ ...options, scope, out: out + scope, resume: true });
      expect(resumed).toMatchObject({ drift: "unchanged", cost: (await drift({ ...options, scope })).cost });
    }
  });

  test("a failure that the old model rules out is a change, before it is known which", async () => {
    const { options } = setUp(NARROWED);
    const result = await drift({ ...options, scope: "suspects", budget: 2 });
    expect(result).toMatchObject({ drift: "changed", changes: [] });
    expect(result.suspects[0]).toMatchObject({ capability: "jump", cause: "mismatch" });
    expect(result.suspects[0].literals).toContain("(lit ?to)");
  });

  test("an unreliable agent's chance failures are no change, and a real one is likely", async () => {
    const run = (text: string) =>
      drift({ ...setUp().options, agent: flakyAgent(domainFrom(text), 0.1), newObjects: true, confirm: 5 });
    expect(await run(OLD)).toMatchObject({ drift: "unchanged" });
    expect((await run(NARROWED)).changes).toMatchObject([{ literal: "(lit ?to)", status: "likely" }]);
  });

  test("an agent outside the class has changed, and no guess about it is listed", async () => {
    const { options } = setUp(OLD.replace("(at ?to)))", "(at ?to) (when (lit ?from) (lit ?to))))"));
    const result = await drift({ ...options, audit: undefined });
    expect(result).toMatchObject({ drift: "changed", status: "contradicted", changes: [] });
  });

  test.each(["all", "suspects"])("from reachable states, the scope %s finds a new precondition", async (scope) => {
    const { options } = setUp(
      OLD.replace(":precondition (at ?from)", ":precondition (and (at ?from) (door ?from ?to))"),
    );
    const result = await drift({ ...options, scope, start: "reachable" });
    expect(result.drift).toBe("changed");
    expect(JSON.stringify([result.changes, result.suspects])).toContain("(door ?from ?to)");
  });

  test("added and removed names are reported as such", async () => {
    const today = OLD.replaceAll("door", "hatch").replace("jump", "hop");
    const { options, out } = setUp(today);
    const result = await drift({ ...options, vocabulary: options.agent.pddl, problems: [], scope: "suspects", out });
    expect(result.signatures.map(({ name, change }) => `${name} ${change}`)).toEqual([
      "jump removed",
      "hop added",
      "door removed",
      "hatch added",
    ]);
    expect(brief(result)).toEqual(["go removed (door ?from ?to) widens", "go added (hatch ?from ?to) narrows"]);
    expect(result.capabilities[1].status).toBe("exact");
    expect(textOf(out, "report.md")).toContain(" is a new capability");
  });

  test("an assumption does not pass for a change", async () => {
    const text = OLD.replace(":precondition (at ?from)", ":precondition (and (at ?from) (not (lit ?to)))");
    const { options } = setUp(text);
    const warnings = [];
    const onWarning = (message) => warnings.push(message);
    const result = await drift({ ...options, oldModel: options.agent.pddl, positivePreconditions: true, onWarning });
    expect(result.drift).toBe("unchanged");
    expect(warnings).toEqual([expect.stringContaining("--positive-preconditions is ignored")]);
  });
});

describe("with traces alone", () => {
  test("a step that the old model forbids proves a change", async () => {
    const { options, file } = setUp();
    const trace = file("trace", walk("a", "c"));
    const result = await drift({ ...options, agent: undefined, traces: [trace] });
    expect(result.changes).toMatchObject([{ literal: "(door ?from ?to)", evidence: [{ trace, step: 0 }] }]);
    expect(result.suspects).toMatchObject([{ cause: "trace", literals: ["(not (door ?from ?to))"] }]);
    expect(result.safeModel).not.toContain(":action jump");
  });

  test("a cheaper plan makes its actions suspects, which an agent then settles in full", async () => {
    const { options, file, out } = setUp(NARROWED);
    const traced = { ...options, traces: [file("trace", walk("a", "b", "c"))], optimal: true, timeLimit: 30 };
    const alone = await drift({ ...traced, agent: undefined, out });
    expect(alone).toMatchObject({ drift: "unknown", suspects: [{ capability: "jump", cause: "shorter-plan" }] });
    expect(alone.optimal).toMatchObject({
      complete: true,
      shortcuts: [{ from: 0, to: 2, plan: [["jump", "a", "c"]] }],
    });
    expect(textOf(out, "report.md")).toContain("steps 1 to 2: (jump a c)");
    const asked = await drift({ ...traced, scope: "suspects" });
    expect(asked).toMatchObject({ drift: "changed", suspects: [] });
    expect(asked.capabilities.map(({ status }) => status)).toEqual(["partial", "exact"]);
  });

  test("a plan that ends with other atoms true is no shortcut", async () => {
    const { options, file } = setUp();
    const oldModel = file("lighting.pddl", OLD.replace(/\(at \?to\)\)\)\)$/, "(at ?to) (lit ?to))))"));
    const traces = [file("trace", walk("a", "b", "c"))];
    const result = await drift({ ...options, agent: undefined, oldModel, traces, optimal: true, timeLimit: 30 });
    expect(result.optimal).toEqual({ shortcuts: [], complete: true });
  });
});

describe("an earlier folder", () => {
  test("supplies the problem, and is never resumed or overwritten", async () => {
    const { options, earlier, out } = setUp(NARROWED);
    await learn({ vocabulary: options.oldModel, problems: options.problems, audit: 0, out: earlier });
    const result = await drift({ oldModel: earlier, agent: options.agent, newObjects: false, audit: 0, out });
    expect(brief(result)).toEqual(["jump added (lit ?to) narrows"]);
    expect(await drift({ ...options, oldModel: out })).toMatchObject({ drift: "unchanged" });
    await expect(drift({ ...options, oldModel: earlier, out: earlier, resume: true })).rejects.toThrow("old model");
    await expect(drift({ ...options, out: earlier, resume: true })).rejects.toThrow("holds a run of learn");
  });

  test.each([0, 1, 2])("with a budget of %i guessed some claims, which are no change", async (budget) => {
    const { options, earlier } = setUp();
    await learn({ vocabulary: options.oldModel, audit: 0, budget, out: earlier });
    for (const oldModel of [earlier, join(earlier, "model.pddl")]) {
      const result = await drift({ ...options, oldModel });
      expect(result).toMatchObject({ drift: "unknown", status: "exact", changes: [], signatures: [] });
      expect(result.unknownBefore).not.toEqual([]);
    }
  });
});

test.each([
  [{ agent: undefined }, "nothing to compare"],
  [{ optimal: true }, "give a --trace"],
  [{ scope: "some" }, "--scope must be"],
  [{ timeLimit: 1 }, "goes with --optimal"],
])("%o is refused", async (bad, message) => {
  await expect(drift({ ...setUp().options, ...bad })).rejects.toThrow(message);
});
