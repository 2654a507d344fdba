import { expect, test } from "vitest";
import { randomCase, shortestViolation } from "../../benchmarks/support/random-properties.js";
import { fewestSteps, Judge } from "../../src/assess/verify/judge.js";
import { readDomain, readProblem, readProperties } from "../../src/pddl/index.js";

async function check(domainText, problemText, propertiesText, options = {}) {
  const domain = readDomain({ name: "domain", text: domainText });
  const problem = readProblem({ name: "problem", text: problemText }, domain);
  const properties = readProperties([{ name: "properties", text: propertiesText }], domain, problem.objects);
  return new Judge({ domain, status: "given" }, problem, options).all(properties);
}

test.each(["strips", "adl", "derived"] as const)(
  "verdicts and lengths are those of a plain search: %s",
  async (family) => {
    for (let seed = 0; seed < 3; seed++) {
      const drawn = randomCase(seed, family, 20);
      const found = await new Judge({ domain: drawn.domain, status: "given" }, drawn.problem, {}).all(drawn.properties);
      const lengths = found.map(({ status, run }) => (status === "holds" ? Infinity : run?.plan.length));
      expect(lengths).toEqual(drawn.properties.map((property) => shortestViolation(drawn, property)));
    }
  },
);

const names = (count) => Array.from({ length: count }, (_, at) => `s${at}`);
const SWITCHES = `(define (domain d) (:predicates (on ?s) (off ?s) (armed) (fired) (broken))
  (:action up :parameters (?s) :precondition (and (off ?s) (not (broken))) :effect (and (on ?s) (not (off ?s))))
  (:action down :parameters (?s) :precondition (on ?s) :effect (and (off ?s) (not (on ?s))))
  (:action arm :precondition (forall (?s) (on ?s)) :effect (armed))
  (:action fire :precondition (armed) :effect (fired))
  (:action smash :effect (broken)))`;
const switches = (count) =>
  `(define (problem p) (:objects ${names(count).join(" ")}) (:init ${names(count)
    .map((one) => `(off ${one})`)
    .join(" ")}))`;

test("a problem of 2^30 states gets answers without a search of them", async () => {
  const found = await check(
    SWITCHES,
    switches(30),
    `(always (forall (?s) (not (and (on ?s) (off ?s))))) (at-most-once (fired)) (sometime-before (fired) (armed))
     (forall (?s) (always (possible (off ?s)))) (always (not (fired))) (always (possible (fired)))`,
    { stateLimit: 2000 },
  );
  expect(found).toMatchObject([
    { status: "holds", proof: "invariants" },
    { status: "holds", proof: "invariants" },
    { status: "holds", proof: "invariants" },
    { status: "holds", proof: "search", states: 4 },
    { status: "violated", run: { plan: { length: 32 } } },
    { status: "violated", shortest: false, run: { plan: [["smash"]] } },
  ]);
});

test.each([
  [{ stateLimit: 50 }, "states"],
  [{ memoryLimit: 0.05 }, "memory"],
  [{ timeLimit: 1e-9 }, "time"],
])("a limit gives unknown, never holds: %o", async (options, cause) => {
  const property = "(always (possible (forall (?s) (off ?s))))";
  expect(await check(SWITCHES, switches(10), property, options)).toMatchObject([{ status: "unknown", cause }]);
});

test("a step that only does harm still counts as a way into a dead end", async () => {
  const domain = `(define (domain d) (:predicates (key) (in))
    (:action enter :precondition (key) :effect (in)) (:action lose :effect (not (key))))`;
  const found = await check(domain, "(define (problem p) (:init (key)))", "(always (possible (in)))");
  expect(found).toMatchObject([{ status: "violated", shortest: true, run: { plan: [["lose"]] } }]);
});

test("sometime-before wants a strictly earlier state", async () => {
  const domain = "(define (domain d) (:predicates (a) (b)) (:action both :effect (and (a) (b))))";
  const found = await check(
    domain,
    "(define (problem p) (:init))",
    "(sometime-before (a) (b)) (sometime-before (not (a)) (not (b)))",
  );
  expect(found.map(({ run }) => run?.plan)).toEqual([[["both"]], []]);
});

test("a counterexample in a wide layer is shown to be the shortest without expanding that layer", async () => {
  const domain = `(define (domain d) (:predicates (off ?s) (one) (two))
    (:action up :parameters (?s) :precondition (off ?s) :effect (and (not (off ?s)) (one) (when (one) (two)))))`;
  const found = (options) => check(domain, switches(40), "(always (not (two)))", options);
  // There are 821 states within two steps.
  expect(await found({})).toMatchObject([{ shortest: true, states: 821 }]);
  expect(await found({ bound: 2 })).toMatchObject([{ status: "holds", states: 41 }]);
});

test.each([
  ["(forall (?s) (at-most-once (on ?s)))", 3],
  ["(forall (?s) (at-most-once (off ?s)))", 2],
  ["(always (not (fired)))", 1],
])("no model breaks %s in fewer than %i steps", (text, steps) => {
  const domain = readDomain({ name: "domain", text: SWITCHES });
  const problem = readProblem({ name: "problem", text: switches(2) }, domain);
  const [property] = readProperties([{ name: "properties", text }], domain, problem.objects);
  expect(fewestSteps(property, domain, problem)).toBe(steps);
});
