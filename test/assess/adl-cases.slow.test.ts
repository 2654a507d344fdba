import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { drift, learn } from "../../src/index.js";
import { differing, files, journal, LIFT, mistakesOnWalk, resetOnly } from "../support/adl.js";
import { domainFrom } from "../support/assess.js";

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

  test("observes derived predicates, and gives them no effect", async () => {
    const domain = `(define (domain power) (:requirements :adl :derived-predicates) (:types node)
      (:predicates (source ?n - node) (wire ?a ?b - node) (live ?n - node) (fixed ?n - node))
      (:derived (live ?n - node) (or (source ?n) (exists (?m - node) (and (wire ?m ?n) (live ?m)))))
      (:action fix :parameters (?n - node) :precondition (not (live ?n)) :effect (and (fixed ?n) (source ?n))))`;
    const problem = "(define (problem p) (:domain power) (:objects a b c - node) (:init) (:goal (and)))";
    const { folder, options } = files(domain, problem);
    const [{ rules, status }] = (await learn({ ...options, out: join(folder, "out") })).capabilities;
    expect([status, ...rules.map(({ formula }) => formula).sort()]).toEqual([
      "tested",
      "(fixed ?n)",
      "(not (live ?n))",
      "(source ?n)",
    ]);
    const same = await drift({
      oldModel: join(folder, "out"),
      problems: options.problems,
      agent: { pddl: options.vocabulary },
    });
    expect(same.drift).toBe("unchanged");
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
});
