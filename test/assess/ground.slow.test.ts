import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { learn } from "../../src/index.js";
import { assess, domainFrom } from "../support/assess.js";
import { scratch, textOf } from "../support/cli.js";
import { learnerProperties } from "./properties.js";

describe("with many atoms that all actions share", () => learnerProperties(16, { ground: true }));

const range = (length) => [...Array(length).keys()];

/** A token goes round a ring of places, and every second move needs power. */
function ring(places) {
  const move = (at) => `(:action move${at} :parameters ()
    :precondition (and (at${at}) ${at % 2 ? "(power)" : ""}) :effect (and (not (at${at})) (at${(at + 1) % places})))`;
  const atoms = range(places).map((at) => `(at${at})`);
  return `(define (domain ring) (:predicates (power) ${atoms.join(" ")}) ${range(places).map(move).join("\n")})`;
}

it("finds a condition that other actions have without searching all the atoms for it", async () => {
  const { record } = await assess(domainFrom(ring(64)));
  expect(record.status).toBe("exact");
  // The floor is 96, and halving 64 atoms for each of the 32 conditions would alone take 192.
  expect(record.cost.queries).toBeLessThan(230);
});

it("asks the same queries after a resume, and is exact with replicas", async () => {
  const folder = scratch();
  const files = written(folder, 16);
  const [whole, parts] = ["whole", "parts"].map((name) => join(folder, name));
  await learn({ ...files, audit: 0, out: whole });
  await learn({ ...files, audit: 0, out: parts, budget: 30 });
  await learn({ ...files, audit: 0, out: parts, resume: true });
  expect(textOf(parts, "queries.jsonl")).toBe(textOf(whole, "queries.jsonl"));
  expect((await learn({ ...files, audit: 0, workers: 4 })).status).toBe("exact");
});

function written(folder, places) {
  const [vocabulary, problem] = ["domain.pddl", "problem.pddl"].map((name) => join(folder, name));
  writeFileSync(vocabulary, ring(places));
  writeFileSync(problem, "(define (problem p) (:domain ring) (:init (at0) (power)) (:goal (at1)))");
  return { vocabulary, problems: [problem] };
}

it("counts the claims of a very large result that rule something out, whether it is finished or not", async () => {
  const folder = scratch();
  const [files, out] = [written(folder, 335), join(folder, "out")];
  const counted = ({ claims, unlisted }) => claims.length + unlisted.proved + unlisted.open;

  const begun = await learn({ ...files, audit: 0, out, budget: 5 });
  expect(begun.capabilities[334]).toMatchObject({ status: "partial", unlisted: { proved: 0, open: 4 * 336 - 100 } });
  expect(counted(begun.capabilities[334])).toBe(4 * 336);
  expect(textOf(out, "report.md")).not.toContain("What it cannot change");
  expect(textOf(out, "report.md")).toContain("Not ruled out: at least 50 other possible effects");

  const { status, capabilities } = await learn({ ...files, audit: 0, out, resume: true });
  expect(status).toBe("exact");
  const { claims, unlisted } = capabilities[1];
  expect(claims.filter(({ holds }) => holds).map(({ part, literal }) => `${part} ${literal}`)).toEqual([
    "precondition (power)",
    "precondition (at1)",
    "effect (not (at1))",
    "effect (at2)",
  ]);
  expect(unlisted).toMatchObject({ proved: 4 * 333, open: 0 });
  expect(unlisted.evidence.length).toBeGreaterThan(1);
  const total = capabilities.reduce((sum, one) => sum + counted(one), 0);
  expect(textOf(out, "report.md")).toContain(total.toLocaleString("en"));
  expect(textOf(out, "report.md")).toContain("What it cannot change");
}, 300_000);

it("tests an action with very many candidates one step at a time, after the other actions", async () => {
  const terms = (count) =>
    range(count)
      .map((at) => `?x${at}`)
      .join(" ");
  const domain = domainFrom(`(define (domain wide) (:types a b) (:predicates (p ${terms(5)} - a) (q ?x - a) (r ?x - b))
    (:action wide :parameters (${terms(9)} - a) :precondition (q ?x0) :effect (p ${terms(5)}))
    (:action narrow :parameters (?x - b) :precondition (r ?x) :effect (not (r ?x))))`);
  const { record, exchanges } = await assess(domain);
  expect(record.status).toBe("exact");
  const plans = exchanges.map(({ query }) => query.plan);
  const later = plans.slice(plans.findIndex((plan) => plan.some(([name]) => name === "wide")));
  expect(later.length).toBeLessThan(plans.length);
  expect(new Set(later.map((plan) => plan.map(([name]) => name).join()))).toEqual(new Set(["wide"]));
  expect(new Set(later.flatMap(([step]) => step.slice(1))).size).toBe(9);
}, 120_000);

it("tries one atom at a time once an action has required one and forbidden others of its predicate", async () => {
  const gates = range(6);
  const apply = (at) => `(:action apply${at} :parameters ()
    :precondition (and (due g${at}) ${at > 0 ? `(not (due g${at - 1}))` : ""} ${at > 1 ? `(not (due g${at - 2}))` : ""})
    :effect (not (due g${at})))`;
  const { record, exchanges } = await assess(
    domainFrom(`(define (domain gates) (:constants ${gates.map((at) => `g${at}`).join(" ")})
      (:predicates (due ?g)) ${gates.map(apply).join("\n")})`),
  );
  expect(record.status).toBe("exact");
  const attempts = exchanges.flatMap(({ query, answer }) =>
    query.plan.slice(0, answer.executed + 1).map(([name], at) => ({ name, worked: at < answer.executed })),
  );
  const searches = gates.map((at) =>
    attempts.filter(({ name }) => name === `apply${at}`).findIndex((one) => one.worked),
  );
  // All but the first search are short: one attempt with all atoms true, and one for each gate that is left.
  expect(searches.toSorted((a, b) => b - a)[1]).toBeLessThanOrEqual(4);
});
