import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { randomAdl, writeTask } from "../../benchmarks/support/random-adl.js";
import { simulatedAgent } from "../../src/agents/simulated.js";
import { seeded } from "../../src/core/random.js";
import { agentFromSystem, learn } from "../../src/index.js";
import { differing, files, journal, LIFT, mistakesOnWalk, resetOnly } from "../support/adl.js";
import { domainFrom } from "../support/assess.js";

describe("from any state", () => {
  test("needs no new objects", async () => {
    const result = await learn({ ...files().options, newObjects: false, only: ["open"] });
    const truth = domainFrom(LIFT);
    expect(differing({ ...truth, actions: truth.actions.slice(1) }, result.model)).toEqual([]);
  });

  test("counts no test twice, and warns where objects are too few", async () => {
    const { folder, options } = files(
      LIFT,
      "(define (problem p) (:domain lift) (:objects f1 f2 - floor) (:init) (:goal (and)))",
    );
    const [out, warnings] = [join(folder, "out"), []];
    const result = await learn({
      ...options,
      newObjects: false,
      only: ["open"],
      out,
      maxPlanLength: 1,
      onWarning: (text) => warnings.push(text),
    });
    const asked = journal(out).filter(({ purpose }) => purpose === "test");
    const distinct = new Set(asked.map(({ params }) => `${params.plan} ${params.state.toSorted()}`));
    const { successes, failures } = result.capabilities[1].tests;
    expect(successes + failures).toBeLessThanOrEqual(distinct.size);
    expect(warnings).toEqual([expect.stringContaining("no object is of type person")]);
  });

  test("goes on from a contradicted STRIPS run and from a budget, and asks nothing once it is done", async () => {
    const { folder, options } = files();
    const shared = { ...options, out: join(folder, "out"), only: ["move"], modelClass: undefined };
    expect((await learn(shared)).status).not.toBe("exact");
    const paid = journal(shared.out);
    const cut = await learn({ ...shared, resume: true, modelClass: "adl", budget: paid.length + 12 });
    expect([cut.status, cut.ending, existsSync(join(shared.out, "model.safe.pddl"))]).toEqual([
      "partial",
      "budget",
      false,
    ]);
    const done = await learn({ ...shared, resume: true });
    expect([done.modelClass, done.capabilities[0].status]).toEqual(["adl", "tested"]);
    expect(journal(shared.out).slice(0, paid.length)).toEqual(paid);
    const again = await learn({ ...shared, resume: true });
    expect([again.cost, again.capabilities[0].status]).toEqual([done.cost, "tested"]);
    await expect(learn({ ...shared, resume: true, modelClass: "strips" })).rejects.toThrow(
      "cannot go on with --class strips",
    );
  });

  test("names chance, and makes no rule of it", async () => {
    const [random, agent] = [seeded(3), simulatedAgent(domainFrom(LIFT))];
    const execute = (query, context) => {
      const end = query.plan.findIndex(([name]) => name === "move" && random() < 0.15);
      return agent.execute({ ...query, plan: end < 0 ? query.plan : query.plan.slice(0, end) }, context);
    };
    const options = { ...files().options, agent: { execute }, newObjects: true };
    const [move, open] = (await learn(options)).capabilities;
    expect([move.status, move.contradiction.cause, move.rules, open.status]).toEqual([
      "contradicted",
      "chance",
      [],
      "tested",
    ]);
  });

  // The named ones have what other scenes of a query can hide: atoms about constants, types, a failure before a test.
  test.each([2, 3, 4, 5, 6, 8, ...[106, 171, 1038, 1052, 1078].map((n) => `benchmark ${n}`)])(
    "learns random domain %s",
    async (seed) => {
      const task = randomAdl(seed);
      const { domain, problem } = writeTask(task, files().folder);
      const { model } = await learn({ vocabulary: domain, problems: [problem], modelClass: "adl" });
      expect(differing(task.domain, model, [...new Set(task.problem.objects.values())])).toEqual([]);
    },
  );
});

describe("from reachable states", () => {
  test("names chance, and still learns the other action", async () => {
    const random = seeded(0);
    const alter = (answer, [name], before) =>
      name === "move" && answer.executed && random() < 0.2 ? { ...answer, state: before } : answer;
    const result = await learn({
      ...files().options,
      start: "reachable",
      agent: resetOnly(domainFrom(LIFT), { alter }),
    });
    const [move, open] = result.capabilities;
    expect([result.status, move.contradiction.cause, move.contradiction.evidence.length]).toEqual([
      "contradicted",
      "chance",
      2,
    ]);
    expect([move.rules, open.status, open.rules.length > 1]).toEqual([[], "tested", true]);
  });

  test("takes a step of chance as often as it needs to reach where another action does something", async () => {
    const cells = Array.from({ length: 12 }, (_, at) => `c${at}`);
    const domain = `(define (domain ice) (:predicates (at ?c) (last ?c) (rung))
      (:action on :parameters ()) (:action back :parameters ()) (:action ring :parameters ()))`;
    const problem = `(define (problem p) (:domain ice) (:objects ${cells.join(" ")}) (:init (at c0) (last c11)) (:goal (and)))`;
    const random = seeded(0);
    let [at, rung] = [0, false];
    const agent = agentFromSystem({
      reset() {
        [at, rung] = [0, false];
      },
      observe: () => [["at", cells[at]], ["last", "c11"], ...(rung ? [["rung"]] : [])],
      step(action) {
        if (action === "ring") rung ||= at === 11;
        else if (random() < 0.7) at = Math.min(11, Math.max(0, at + (action === "on" ? 1 : -1)));
        return true;
      },
    });
    const [, , ring] = (await learn({ ...files(domain, problem).options, agent })).capabilities;
    expect(ring.rules.map(({ formula }) => formula)).toEqual([expect.stringMatching(/\(last .*\(rung\)/s)]);
  });

  test("gives up on an action that counts, and says so", async () => {
    const names = Array.from({ length: 40 }, (_, at) => `b${at}`);
    const domain = `(define (domain bits) (:predicates (on ?b) (odd)) (:action flip :parameters (?b)) (:action check :parameters ()))`;
    const problem = `(define (problem p) (:domain bits) (:objects ${names.join(" ")}) (:init (on b0) (on b1) (on b2)) (:goal (and)))`;
    const execute = ({ state, plan }) => {
      const trace = [];
      for (const [name, bit] of plan) {
        const on = (trace.at(-1) ?? state).filter(([predicate]) => predicate === "on");
        const others = on.filter((atom) => atom[1] !== bit);
        if (name === "flip") trace.push(others.length < on.length ? others : [...on, ["on", bit]]);
        else trace.push(on.length % 2 === 1 ? [...on, ["odd"]] : on);
      }
      return { executed: plan.length, state: trace.at(-1) ?? state, trace };
    };
    const result = await learn({ ...files(domain, problem).options, start: "reachable", agent: { execute } });
    const [flip, check] = result.capabilities;
    expect([flip.status, check.status, check.contradiction?.cause]).toEqual(["tested", "contradicted", "unknown"]);
  });

  test("learns an unreliable agent with --confirm", async () => {
    const random = seeded(0);
    const alter = (answer, _, before) => (random() < 0.1 ? { executed: 0, state: before } : answer);
    const agent = resetOnly(domainFrom(LIFT), { alter });
    const result = await learn({ ...files().options, start: "reachable", agent, confirm: 4 });
    expect([result.status, await mistakesOnWalk(result.model)]).toEqual(["tested", 0]);
  });

  test("learns from traces alone, and keeps what held before every step", async () => {
    const { folder, options } = files();
    const out = join(folder, "out");
    await learn({ ...options, start: "reachable", agent: resetOnly(domainFrom(LIFT)), out });
    const traces = journal(out).flatMap(({ id, params, result }) => {
      const lines = result.trace.flatMap((state, at) => [{ action: params.plan[at] }, { state }]);
      const path = join(folder, `${id}.jsonl`);
      writeFileSync(path, [{ state: params.state }, ...lines].map((line) => JSON.stringify(line)).join("\n"));
      return lines.length > 0 ? path : [];
    });
    const result = await learn({ ...options, traces });
    const formulas = result.capabilities[1].rules.map(({ formula }) => formula);
    expect([result.status, result.agent, formulas[0]]).toEqual(["partial", "none", "(at ?f)"]);
    expect(formulas.join()).toContain("(served ?person)");
  });

  test("keeps from traces what was false before every step, and names the argument that a step changes", async () => {
    const domain = `(define (domain shelf) (:requirements :adl) (:types book) (:predicates (in ?b - book))
      (:action put :parameters (?b - book)) (:action take :parameters (?b - book)))`;
    const { folder, options } = files(domain);
    const books = [..."abcdefghij"];
    const full = { state: books.map((book) => ["in", book]) };
    const lines = Array.from({ length: 30 }, (_, at) => books[at % 10]).flatMap((book) => [
      { action: ["take", book] },
      { state: full.state.filter(([, other]) => other !== book) },
      { action: ["put", book] },
      full,
    ]);
    writeFileSync(join(folder, "trace.jsonl"), [full, ...lines].map((line) => JSON.stringify(line)).join("\n"));
    const [put] = (await learn({ ...options, problems: [], traces: [join(folder, "trace.jsonl")] })).capabilities;
    expect(put.rules.map(({ formula }) => formula)).toEqual(["(not (in ?b))", "(in ?b)"]);
  });

  test("lets a quantifier range over an object that some states of a trace do not name", async () => {
    const domain = `(define (domain pack) (:requirements :adl) (:types item) (:predicates (packed ?i - item) (shut))
      (:action pack :parameters (?i - item)) (:action shut :parameters ()) (:action empty :parameters ()))`;
    const { folder, options } = files(domain);
    const lines = ["abc", "bca", "cab", "acb", "cba"].flatMap((order) => {
      const packed = (count) => [...order.slice(0, count)].map((item) => ["packed", item]);
      return [
        ...[...order].flatMap((item, at) => [
          { action: ["shut"], success: false },
          { state: packed(at) },
          { action: ["pack", item] },
          { state: packed(at + 1) },
        ]),
        ...[{ action: ["shut"] }, { state: [...packed(3), ["shut"]] }, { action: ["empty"] }, { state: [] }],
      ];
    });
    const [trace, out] = [join(folder, "trace.jsonl"), join(folder, "out")];
    writeFileSync(trace, [{ state: [] }, ...lines].map((line) => JSON.stringify(line)).join("\n"));
    const [, shut] = (await learn({ ...options, problems: [], traces: [trace], out })).capabilities;
    expect(shut.rules.map(({ formula }) => formula)).toContain("(forall (?item - item) (packed ?item))");
    expect(readFileSync(join(out, "report.md"), "utf8")).toContain("Capabilities that failed in no trace");
  });

  test("says when a problem is too small to leave a fresh test", async () => {
    const domain = "(define (domain lamp) (:predicates (on)) (:action press :parameters ()))";
    const { folder, options } = files(domain, "(define (problem p) (:domain lamp) (:init) (:goal (and)))");
    let on = false;
    const agent = agentFromSystem({
      reset() {
        on = false;
      },
      observe: () => (on ? [["on"]] : []),
      step() {
        on = !on;
        return true;
      },
    });
    const out = join(folder, "out");
    expect((await learn({ ...options, agent, out })).status).toBe("tested");
    expect(readFileSync(join(out, "report.md"), "utf8")).toContain("no fresh test was left");
  });
});
