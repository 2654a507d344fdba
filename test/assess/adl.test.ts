import { existsSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { randomAdl, writeTask } from "../../benchmarks/support/random-adl.js";
import { simulatedAgent } from "../../src/agents/simulated.js";
import { seeded } from "../../src/core/random.js";
import { learn, Refusal } from "../../src/index.js";
import { compareDomains } from "../../src/lifted/equivalence/index.js";
import { domainFrom } from "../support/assess.js";

const LIFT = `(define (domain lift) (:requirements :adl) (:types person floor)
  (:predicates (at ?f - floor) (above ?a ?b - floor) (waits ?p - person ?f - floor) (wants ?p - person ?f - floor)
    (aboard ?p - person) (served ?p - person))
  (:action move :parameters (?to - floor)
    :precondition (exists (?f - floor) (and (at ?f) (or (above ?f ?to) (above ?to ?f))))
    :effect (and (forall (?f - floor) (not (at ?f))) (at ?to)))
  (:action open :parameters (?f - floor) :precondition (at ?f)
    :effect (forall (?p - person) (and
      (when (and (aboard ?p) (wants ?p ?f)) (and (not (aboard ?p)) (served ?p)))
      (when (waits ?p ?f) (and (aboard ?p) (not (waits ?p ?f))))))))`;
const LIFT_PROBLEM = `(define (problem four) (:domain lift) (:objects ann bob cy - person f1 f2 f3 f4 - floor)
  (:init (at f1) (above f2 f1) (above f3 f2) (above f4 f3) (waits ann f2) (wants ann f1) (waits bob f1) (wants bob f3)
    (waits cy f3) (wants cy f2)) (:goal (and)))`;

function files(domain = LIFT, problem = LIFT_PROBLEM) {
  const folder = mkdtempSync(join(tmpdir(), "assay-adl-"));
  const [vocabulary, path] = [join(folder, "domain.pddl"), join(folder, "problem.pddl")];
  writeFileSync(vocabulary, domain);
  writeFileSync(path, problem);
  return { folder, options: { vocabulary, problems: [path], modelClass: "adl" } };
}

const differing = (truth, model, objectTypes = ["person", "floor"]) =>
  compareDomains(truth, domainFrom(model), { objectTypes }).counterexamples;
const journal = (out) =>
  readFileSync(join(out, "queries.jsonl"), "utf8")
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => JSON.parse(line));

/** Can only be reset or continued, and reports each state. `alter` may change a step's answer. */
function resetOnly(domain, { traces = true, alter = (answer) => answer } = {}) {
  const agent = simulatedAgent(domain);
  const key = (state) => state.map(String).sort().join(" ");
  let [start, now] = [undefined, undefined];
  return {
    async execute({ objects, state, plan }, context) {
      start ??= key(state);
      if (key(state) !== start && key(state) !== now) throw new Refusal("can only reset or continue");
      const trace = [];
      for (const step of plan) {
        const before = trace.at(-1) ?? state;
        const answer = alter(await agent.execute({ objects, state: before, plan: [step] }, context), step, before);
        if (answer.executed === 0) break;
        trace.push(answer.state);
      }
      now = key(trace.at(-1) ?? state);
      return { executed: trace.length, state: trace.at(-1) ?? state, ...(traces && { trace }) };
    },
  };
}

/** Whether the model does as the truth does on a walk from the initial state of a larger problem. */
async function mistakesOnWalk(model) {
  const people = ["p1", "p2", "p3", "p4"];
  const floors = ["g1", "g2", "g3", "g4", "g5"];
  const objects = Object.fromEntries([...people.map((p) => [p, "person"]), ...floors.map((f) => [f, "floor"])]);
  let state = [
    ["at", "g3"],
    ...floors.slice(1).map((floor, at) => ["above", floor, floors[at]]),
    ...people.flatMap((person, at) => [
      ["waits", person, floors[at % 2]],
      ["wants", person, floors[2 + (at % 3)]],
    ]),
  ];
  const [random, agents] = [seeded(1), [LIFT, model].map((text) => simulatedAgent(domainFrom(text)))];
  let mistakes = 0;
  for (let count = 0; count < 400; count++) {
    const query = { objects, state, plan: [[random() < 0.6 ? "move" : "open", floors[Math.floor(5 * random())]]] };
    const [real, predicted] = await Promise.all(agents.map((agent) => agent.execute(query, {})));
    const text = (answer) => `${answer.executed} ${answer.state.map(String).sort()}`;
    mistakes += Number(text(real) !== text(predicted));
    state = real.state;
  }
  return mistakes;
}

describe("from any state", () => {
  test("learns quantifiers, disjunctions and conditions, with a witness for each literal", async () => {
    const { folder, options } = files();
    const out = join(folder, "out");
    const result = await learn({ ...options, out });
    expect([result.status, result.safeModel, existsSync(join(out, "model.safe.pddl"))]).toEqual(["tested", "", false]);
    expect(differing(domainFrom(LIFT), result.model)).toEqual([]);
    const queries = new Map(journal(out).map((entry) => [entry.id, entry.params]));
    const literals = result.capabilities.flatMap(({ rules }) => rules.flatMap((rule) => rule.literals));
    expect(literals.length).toBeGreaterThan(5);
    for (const { witness } of literals) {
      const [one, other] = witness.map(({ query }) => new Set(queries.get(query).state.map(String)));
      expect([...one, ...other].filter((atom) => !one.has(atom) || !other.has(atom))).toHaveLength(1);
    }
    for (const { tests } of result.capabilities) expect(tests.justMissed).toBeGreaterThan(0);
  });

  test("needs no new objects", async () => {
    const result = await learn({ ...files().options, newObjects: false, only: ["open"] });
    const truth = domainFrom(LIFT);
    expect(differing({ ...truth, actions: truth.actions.slice(1) }, result.model)).toEqual([]);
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

  test("observes derived predicates, and gives them no effect", async () => {
    const domain = `(define (domain power) (:requirements :adl :derived-predicates) (:types node)
      (:predicates (source ?n - node) (wire ?a ?b - node) (live ?n - node) (fixed ?n - node))
      (:derived (live ?n - node) (or (source ?n) (exists (?m - node) (and (wire ?m ?n) (live ?m)))))
      (:action fix :parameters (?n - node) :precondition (not (live ?n)) :effect (and (fixed ?n) (source ?n))))`;
    const problem = "(define (problem p) (:domain power) (:objects a b c - node) (:init) (:goal (and)))";
    const [{ rules, status }] = (await learn(files(domain, problem).options)).capabilities;
    expect([status, ...rules.map(({ formula }) => formula).sort()]).toEqual([
      "tested",
      "(fixed ?n)",
      "(not (live ?n))",
      "(source ?n)",
    ]);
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

  test.each([2])("learns random domain %i", async (seed) => {
    const task = randomAdl(seed);
    const { domain, problem } = writeTask(task, files().folder);
    const { model } = await learn({ vocabulary: domain, problems: [problem], modelClass: "adl" });
    expect(differing(task.domain, model, [...new Set(task.problem.objects.values())])).toEqual([]);
  });
});

describe("from reachable states", () => {
  test.each([true, false])("learns rules that hold with more objects (answers with traces: %s)", async (traces) => {
    const { folder, options } = files();
    const shared = { ...options, start: "reachable", out: join(folder, "out") };
    const result = await learn({ ...shared, agent: resetOnly(domainFrom(LIFT), { traces }) });
    expect([result.status, result.cost.refusals, await mistakesOnWalk(result.model)]).toEqual(["tested", 0, 0]);
    const again = await learn({ ...shared, agent: resetOnly(domainFrom(LIFT), { traces }), resume: true });
    expect([again.status, again.model]).toEqual(["tested", result.model]);
  });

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
});
