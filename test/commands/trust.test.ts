/** Evidence must not be trusted too far, and no verdict may say more than it shows. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { simulatedAgent } from "../../src/agents/simulated.js";
import { driftSummary } from "../../src/cli/drift-summary.js";
import { standing } from "../../src/cli/summary.js";
import { trackSummary } from "../../src/cli/track-text.js";
import { drift, learn, plan, track } from "../../src/index.js";
import { assess, domainFrom } from "../support/assess.js";
import { flakyAgent } from "../support/flaky-agent.js";
import { scratch } from "./plan-support.js";

const { folder, file } = scratch();
let files = 0;
const saved = (text) => file(`file${files++}`, text);
const fresh = () => join(folder, `out${files++}`);
const atoms = (text) => (text ? text.split(", ").map((atom) => atom.split(" ")) : []);

/** States and steps in turn. A step that starts with `!` failed, and needs no state after it. */
function trace(...entries) {
  const lines = entries.map((entry) =>
    typeof entry !== "string"
      ? entry
      : /^[>!]/.test(entry)
        ? { action: entry.slice(1).split(" "), ...(entry[0] === "!" && { success: false }) }
        : { state: atoms(entry) },
  );
  return saved(lines.map((line) => JSON.stringify(line)).join("\n"));
}

const lamps = (light = "(wired ?x)", effect = "(on ?x)") => `(define (domain lamps) (:types lamp cat)
  (:predicates (wired ?x - lamp) (on ?x - lamp) (spare ?x - lamp) (asleep ?c - cat))
  (:action light :parameters (?x - lamp) :precondition ${light} :effect ${effect}))`;
const vocabulary = saved(lamps());
const problem = saved(
  "(define (problem p) (:domain lamps) (:objects a b - lamp tom - cat) (:init (wired a)) (:goal (on a)))",
);
const following = (text) => simulatedAgent(domainFrom(text));
const claimOn = ({ capabilities }, name, part, literal) =>
  capabilities.find((one) => one.name === name).claims.find((one) => one.part === part && one.literal === literal);

describe("a failed step in a trace", () => {
  test.each([
    { status: "denied" },
    { result: false },
    { exit_code: 1 },
    { refused: true },
    { info: { Success: false } },
  ])("is not taken for a success when it is marked %j", async (mark) => {
    const traces = [trace("wired a", { action: ["light", "b"], ...mark }, "wired a")];
    await expect(learn({ vocabulary, traces })).rejects.toThrow("may mean that it failed");
  });

  test.each([
    [["wired a", "!light b", "wired a", ">light a", "wired a, on a"], 0],
    [["wired a", "!light b", ">light a", "wired a, on a"], 0],
    [["wired a", ">light a", "wired a, on a", { action: ["light", "b"], Success: "FALSE" }], 1],
  ])("proves a precondition: %j", async (entries, step) => {
    const traces = [trace(...entries)];
    const result = await learn({ vocabulary, traces });
    expect(result.capabilities[0]).toMatchObject({ successes: 1, failures: 1 });
    const { status, holds, evidence } = claimOn(result, "light", "precondition", "(wired ?x)");
    expect([status, holds, evidence[0]]).toEqual(["proved", true, { trace: traces[0], step }]);
  });

  const traces = [trace("wired a", "!light b", ">light a", "wired a, on a")];

  test("is a failure for the class adl, for drift and in the report", async () => {
    const rules = await learn({ vocabulary, traces, modelClass: "adl" });
    expect(rules.capabilities[0]).toMatchObject({ successes: 1, failures: 1, rules: [{ formula: "(wired ?x)" }, {}] });
    const out = fresh();
    const { changes } = await drift({ oldModel: saved(lamps("(and)")), traces, out });
    expect(changes).toMatchObject([{ literal: "(wired ?x)", change: "added", status: "proved" }]);
    expect(readFileSync(join(out, "report.md"), "utf8")).toMatch(/failed/i);
  });

  test("is no part of an optimal plan", async () => {
    const { optimal } = await drift({ oldModel: vocabulary, problems: [problem], traces, optimal: true });
    expect(optimal.shortcuts).toEqual([]);
  });

  test("of an unreliable agent counts only once it has repeated", async () => {
    const statusAfter = async (...failures) => {
      const traces = [trace("wired a", ...failures, ">light a", "wired a, on a")];
      return claimOn(await learn({ vocabulary, traces, confirm: 1 }), "light", "precondition", "(wired ?x)").status;
    };
    expect(await statusAfter("!light b")).toBe("open");
    expect(await statusAfter("!light b", "!light b")).toBe("likely");
    expect(await statusAfter("!light a", "!light a")).toBe("open");
  });

  test("does not use up the search for a first success", async () => {
    const options = { vocabulary, problems: [problem], agent: following(lamps()), searchLimit: 2 };
    expect((await learn({ ...options, traces: [trace("", "!light a", "!light b")] })).status).toBe("exact");
  });

  test("proves nothing if an argument has the wrong type", async () => {
    const warnings = [];
    const traces = [trace("wired a, asleep tom", "!light tom", ">light a", "wired a, on a, asleep tom")];
    const result = await learn({ vocabulary, traces, onWarning: (text) => warnings.push(text) });
    expect(result.capabilities[0].failures).toBe(0);
    expect(warnings[0]).toContain("step 1: (light tom) has an argument of the wrong type");
  });

  test.each(["strips", "adl"])("that changes the state is a contradiction in the class %s", async (modelClass) => {
    const result = await learn({ vocabulary, traces: [trace("", "!light a", "on a")], modelClass });
    expect(result.capabilities[0].contradiction.explanation).toContain("(light a) failed, and yet");
  });

  test.each([{ ok: false }, { sucess: false }, { success: null }, { error: "no power" }, { status: "FAILED" }])(
    "is not guessed at from %j, unless the step plainly ran",
    async (field) => {
      const step = { action: ["light", "a"], ...field };
      await expect(learn({ vocabulary, traces: [trace("", step, "")] })).rejects.toThrow(/:2:1: .*"success": false/);
      expect((await learn({ vocabulary, traces: [trace("", step, "on a")] })).capabilities[0].successes).toBe(1);
    },
  );
});

describe("a state that a contradiction cites", () => {
  const lift = saved(`(define (domain lift) (:predicates (at ?f) (rung ?f))
    (:action go :parameters (?a ?b)) (:action ring :parameters (?f)))`);
  /** The lift goes to and fro and rings, and the log loses its place on arrival in the `lost` rounds. */
  const logOf = (lost) =>
    trace(
      "at a, rung a, rung b",
      ...[0, 1, 2, 3, 4].flatMap((round) => {
        const [from, to] = round % 2 ? ["b", "a"] : ["a", "b"];
        const arrived = `${lost.includes(round) ? "" : `at ${to}, `}rung a, rung b`;
        return [`>go ${from} ${to}`, arrived, `>ring ${to}`, `at ${to}, rung a, rung b`];
      }),
    );

  test.each([[[0]], [[2]], [[4]], [[1, 3]], [[0, 1]]])("refutes nothing by its other step: %j", async (lost) => {
    const result = await learn({ vocabulary: lift, traces: [logOf(lost)] });
    expect(result.capabilities.map(({ status }) => status)).toEqual(["contradicted", "partial"]);
    expect(claimOn(result, "ring", "precondition", "(at ?f)")).toMatchObject({ holds: true, status: "open" });
    expect(result.safeModel).toMatch(/:precondition \(and\s+\(at \?f\)/);
  });

  test("is not said to be in no trace, if that was its only step", async () => {
    const log = trace("at a", ">go a b", "at b", ">go b a", "", ">ring a", "rung a");
    const out = fresh();
    const result = await learn({ vocabulary: lift, traces: [log], out });
    const report = readFileSync(join(out, "report.md"), "utf8");
    expect(report).toContain("In no step that can be trusted");
    expect(report).not.toMatch(/not tried/i);
    expect(standing(result, "out")).toMatch(/ring +partial +in no step of a trace that can be trusted/);
  });
});

describe("--confirm", () => {
  test("calls an effect likely that only a likely equality tells from its rival", async () => {
    const domain = domainFrom(`(define (domain twins) (:predicates (p ?x))
      (:action mark :parameters (?x ?y) :precondition (= ?x ?y) :effect (p ?y)))`);
    const { record } = await assess(domain, { confirm: 1 });
    expect(claimOn(record, "mark", "effect", "(p ?x)")).toMatchObject({ holds: true, status: "likely" });
  });

  test("withdraws a likely precondition that a later success refutes", async () => {
    const domain = domainFrom(lamps());
    const agent = simulatedAgent(domain);
    let unlucky = 2;
    const execute = (query) =>
      query.plan.length > 0 && unlucky-- > 0 ? { executed: 0, state: query.state } : agent.execute(query);
    const { record, model } = await assess(domain, { agent: { execute }, confirm: 1, positivePreconditions: true });
    expect(record.status).toBe("partial");
    expect(model.actions[0].precondition).toEqual([{ atom: ["wired", "?x"], positive: true }]);
  });

  test("still finds a disjunction", async () => {
    const domain = domainFrom(lamps("(or (wired ?x) (spare ?x))"));
    const { record } = await assess(domain, { agent: flakyAgent(domain, 0.2), confirm: 1, audit: 20 });
    expect(record.status).toBe("contradicted");
  });

  test("is not advised to someone who gave it", async () => {
    const [on, off] = [following(lamps()), following(lamps("(wired ?x)", "(and)"))];
    let turn = 0;
    const agent = { execute: (query) => (turn++ % 2 ? on : off).execute(query) };
    const result = await learn({ vocabulary, problems: [problem], agent, confirm: 5 });
    expect(result.capabilities[0].contradiction.cause).toBe("chance");
    expect(standing(result, "out")).not.toContain("--confirm");
  });
});

describe("no plan is guaranteed", () => {
  const guaranteeIn = async (model, agent?) => (await plan({ model, problem, agent })).guarantee;
  const learned = async (options) => {
    const out = fresh();
    await learn({ vocabulary, problems: [problem], audit: 0, out, ...options });
    return out;
  };
  const copyOf = (out, name) => saved(readFileSync(join(out, name)));

  test("of an unreliable agent, even in a copy or in a folder of an earlier release", async () => {
    const out = await learned({ confirm: 1 });
    const chance = { status: "unknown", obstacle: "chance" };
    expect(await guaranteeIn(copyOf(out, "model.safe.pddl"))).toEqual(chance);
    const path = join(out, "model.pddl");
    writeFileSync(path, readFileSync(path, "utf8").replace(" risk=chance", ""));
    expect(await guaranteeIn(out)).toEqual(chance);
  });

  test("of an agent that ends episodes", async () => {
    const agent = following(lamps());
    const out = await learned({ agent: { execute: (query) => ({ ...agent.execute(query), ended: true }) } });
    expect(await guaranteeIn(copyOf(out, "model.safe.pddl"))).toEqual({ status: "unknown", obstacle: "episode" });
  });

  test("once the agent has departed from it, or the model was edited", async () => {
    const out = await learned({});
    expect(await guaranteeIn(out)).toEqual({ status: "guaranteed" });
    expect(await guaranteeIn(out, following(lamps("(spare ?x)")))).toEqual({ status: "unknown", obstacle: "refuted" });
    const path = join(out, "model.pddl");
    writeFileSync(path, readFileSync(path, "utf8").replace(/(:precondition[^:]*)\(wired \?x\)/, "$1(not (on ?x))"));
    expect(await guaranteeIn(out)).toEqual({ status: "unknown", obstacle: "edited" });
  });

  test("in a problem with an ill-typed atom, unless the assessment's problems held one like it", async () => {
    const holding = (atom, goal = "(on b)") =>
      saved(`(define (problem q) (:domain lamps) (:objects a b - lamp) (:init (wired b) ${atom}) (:goal ${goal}))`);
    const agent = following(lamps("(and (wired ?x) (not (asleep ?x)))"));
    const model = await learned({ agent });
    const { guarantee } = await plan({ model, problem: holding("(asleep b)") });
    expect(guarantee).toEqual({ status: "unknown", obstacle: "ill-typed" });
    expect((await plan({ model, problem: holding("(asleep b)", "(on a)") })).status).toBe("not-observed");
    const wiser = await learned({ agent, problems: [holding("(asleep b)")] });
    expect((await plan({ model: wiser, problem: holding("(asleep a)") })).guarantee).toEqual({ status: "guaranteed" });
    expect((await plan({ model: wiser, problem: holding("(asleep b)") })).status).toBe("unsolvable");
  });

  test("that a guard in the safe model of an exact result rules out, though the others are", async () => {
    const out = await learned({ agent: following(lamps("(wired ?x)", "(and (on ?x) (not (spare ?x)))")) });
    const path = join(out, "model.safe.pddl");
    writeFileSync(path, readFileSync(path, "utf8").replace(/:precondition[^:]*\(wired \?x\)/, "$& (not (spare ?x))"));
    expect(await guaranteeIn(out)).toEqual({ status: "guaranteed" });
    const spare = saved(readFileSync(problem, "utf8").replace("(wired a)", "(wired a) (spare a)"));
    const result = await plan({ model: out, problem: spare });
    expect(result).toMatchObject({ modelStatus: "exact", guarantee: { status: "unproved" } });
  });

  test.each(["model.pddl", "model.safe.pddl"])("in the %s that a release discovered", async (name) => {
    const model = join("test/released/discover", name);
    const { name: domain } = domainFrom(readFileSync(model, "utf8"));
    const trivial = saved(`(define (problem p) (:domain ${domain}) (:init) (:goal (and)))`);
    expect((await plan({ model, problem: trivial })).guarantee).toEqual({ status: "unknown", obstacle: "discovered" });
  });
});

describe("drift", () => {
  const EITHER = lamps("(or (wired ?x) (spare ?x))");
  const since = async (before, after, options = {}) => {
    const common = { problems: [problem], newObjects: true };
    const oldModel = fresh();
    const old = await learn({ vocabulary, ...common, agent: before, out: oldModel, ...options });
    return { old, now: await drift({ oldModel, ...common, agent: after, seed: 1 }) };
  };

  test("claims no change in an agent that was contradicted before too", async () => {
    const { old, now } = await since(following(EITHER), following(EITHER));
    expect([old.status, now.status, now.drift]).toEqual(["contradicted", "contradicted", "unknown"]);
    expect(driftSummary(now, "out")).toMatch(/could not tell.*--class adl.*--scope replay/s);
  });

  test("nor in one that was too little known to be contradicted, or that failed by chance", async () => {
    const brief = await since(following(EITHER), following(EITHER), { budget: 1 });
    expect([brief.old.status, brief.now.status, brief.now.drift]).toEqual(["partial", "contradicted", "unknown"]);
    const flaky = (seed) => flakyAgent(domainFrom(lamps()), 0.3, seed);
    for (const confirm of [0, 5]) expect((await since(flaky(1), flaky(2), { confirm })).now.drift).toBe("unknown");
  });

  test("finds a step that the old journal answers differently, where the old model is no help", async () => {
    const { now } = await since(following(EITHER), following(lamps()));
    expect(now).toMatchObject({ drift: "changed", changes: [{ literal: "(wired ?x)", change: "added" }] });
    expect(now.mismatches[0]).toMatchObject({ before: "runs", now: "fails", oldQuery: expect.any(Number) });
  });

  test("and where the capability never works today", async () => {
    const { now } = await since(following(lamps()), following(lamps("(or)")));
    expect(now.drift).toBe("changed");
    expect(now.mismatches[0]).toMatchObject({ before: "runs", now: "fails", oldQuery: expect.any(Number) });
  });

  test("marks a literal that a new equality only spells in another way", async () => {
    const twins = (precondition) => `(define (domain twins) (:predicates (p ?x) (q ?x))
      (:action mark :parameters (?x ?y) :precondition ${precondition} :effect (q ?x)))`;
    const agent = following(twins("(and (p ?y) (= ?x ?y))"));
    const { changes } = await drift({ oldModel: saved(twins("(p ?y)")), agent, newObjects: true, audit: 0 });
    expect(changes.filter(({ follows }) => !follows).map(({ literal }) => literal)).toEqual(["(= ?x ?y)"]);
    expect(changes.length).toBeGreaterThan(1);
  });

  test("and an inequality whose terms it turns around", async () => {
    const trio = (more) => `(define (domain trio) (:predicates (q ?x))
      (:action mark :parameters (?x ?y ?z) :precondition (and (not (= ?y ?z)) ${more}) :effect (q ?y)))`;
    const agent = following(trio("(= ?x ?z)"));
    const { changes } = await drift({ oldModel: saved(trio("")), agent, newObjects: true, audit: 0 });
    expect(changes.filter(({ follows }) => !follows).map(({ literal }) => literal)).toEqual(["(= ?x ?z)"]);
  });

  test("does not call an effect gone that only a new precondition makes spare", async () => {
    const swap = (precondition) => `(define (domain swap) (:predicates (p ?x ?y)) (:action link :parameters (?x ?y)
      :precondition (and ${precondition}) :effect (and (p ?x ?y) (p ?y ?x) (not (p ?y ?y)))))`;
    const agent = following(swap("(p ?x ?y) (p ?y ?x)"));
    const { changes } = await drift({ oldModel: saved(swap("")), agent, newObjects: true, audit: 0 });
    expect(changes.filter(({ part }) => part === "effect")).toMatchObject([{ follows: "precondition" }]);
  });

  test("and where no model fits on either day", async () => {
    const { now } = await since(following(EITHER), following(lamps("(or (wired ?x) (on ?x))")));
    expect([now.status, now.drift]).toEqual(["contradicted", "changed"]);
    expect(driftSummary(now, "out")).toContain("Answers that differ:");
  });
});

describe("track", () => {
  const follow = async (observations, options = {}) => {
    const alerts = [];
    const onAlert = (alert) => alerts.push(alert);
    const result = await track({ model: vocabulary, problem, observations, particles: 64, onAlert, ...options });
    return { result, alerts };
  };
  const lit = (state, next, more = {}) => ({
    type: "transition",
    state: atoms(state),
    action: ["light", "a"],
    next: atoms(next),
    ...more,
  });

  test("raises one alert for steps that change another object, and counts them through a resumed run", async () => {
    const [out, step] = [fresh(), lit("wired a, asleep tom", "wired a, on a")];
    const { alerts } = await follow([step, step], { out });
    expect(alerts).toMatchObject([{ literal: "(not (asleep tom))", unexplained: { kind: "other-objects" } }]);
    const { result } = await follow([step, step, step], { out, resume: true });
    expect(trackSummary(result, out)).toContain("3 observations, 3 steps that no model explains.");
    expect(readFileSync(join(out, "report.md"), "utf8")).toContain("an object that it was not given");
  });

  test("takes a failed transition for a failure, which must change nothing", async () => {
    const failed = lit("", "", { success: false });
    const { result, alerts } = await follow([failed, failed, failed, failed]);
    expect([result.capabilities[0].failures, alerts]).toEqual([4, []]);
    const marked = await follow([lit("", "on a", { success: false })]);
    expect(marked.alerts).toMatchObject([{ unexplained: { kind: "failed-and-changed" } }]);
  });

  test("is not silent about an effect that comes and goes", async () => {
    const [works, idles] = [lit("wired a", "wired a, on a"), lit("wired a, spare a", "wired a, spare a")];
    const stream = Array.from({ length: 60 }, (_, at) => (at % 3 === 2 ? idles : works));
    expect((await follow(stream)).alerts).toMatchObject([{ capability: "light", unexplained: {} }]);
  });
});
