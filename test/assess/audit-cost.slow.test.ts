/** The audit shares its work with the learner, and still makes every test that the manual names. */
import { describe, expect, test } from "vitest";
import { domainOf } from "../../src/core/model.js";
import { isWellTyped } from "../../src/core/typing.js";
import { assess, domainFrom } from "../support/assess.js";
import { forSeeds } from "../support/property.js";
import { objectsFor, randomModel, randomOutsider } from "../support/random-domain.js";

const domainWith = (precondition, effect) =>
  domainFrom(`(define (domain d) (:requirements :adl)
    (:predicates (at ?x) (road ?x ?y) (paid ?x) (seen ?x) (idle))
    (:action go :parameters (?x ?y) :precondition ${precondition} :effect (and (not (at ?x)) (at ?y) ${effect}))
    (:action rest :parameters (?x) :precondition (at ?x) :effect (idle))
    (:action wake :parameters (?x) :precondition (paid ?x) :effect (not (idle))))`);
const PLAIN = "(and (at ?x) (road ?x ?y))";
const THREE = new Map(["a", "b", "c"].map((name) => [name, "object"]));
const bothWays = (atoms) => atoms.flatMap((atom) => [atom, `(not ${atom})`]);

describe.each([
  ["new objects", undefined],
  ["three objects", THREE],
])("with %s", (_, objects) => {
  const flagged = async (domain, seed) => {
    const { record } = await assess(domain, { audit: undefined, objects, seed });
    return record.capabilities.filter(({ contradiction }) => contradiction).map(({ name }) => name);
  };

  test.each([...bothWays(["(at ?y)", "(road ?y ?x)", "(road ?y ?y)", "(paid ?x)", "(idle)"]), "(= ?x ?y)"])(
    "%s is found to stand in for a precondition",
    async (literal) => {
      expect(await flagged(domainWith(`(and (at ?x) (or (road ?x ?y) ${literal}))`, ""), 0)).toEqual(["go"]);
    },
  );

  test.each(bothWays(["(paid ?x)", "(idle)"]))(
    "an effect is found to depend on an equality and %s",
    async (literal) => {
      for (const [seed, effect] of bothWays(["(seen ?x)"]).entries())
        expect(await flagged(domainWith(PLAIN, `(when (and (= ?x ?y) ${literal}) ${effect})`), seed)).toEqual(["go"]);
    },
  );

  test.each(bothWays(["(idle)"]))("a conditional %s is found, although other actions overwrite it", async (effect) => {
    expect(await flagged(domainWith(PLAIN, `(when (and (paid ?x) (not (seen ?y))) ${effect})`), 0)).toEqual(["go"]);
  });
});

test("a precondition takes the audit about one query", async () => {
  const flags = Array.from({ length: 10 }, (_, at) => `(f${at} ?x)`).join(" ");
  const action = (at) => `(:action a${at} :parameters (?x) :precondition (and ${flags}) :effect (p ?x))`;
  const domain = domainFrom(
    `(define (domain d) (:predicates ${flags} (p ?x) (q ?x)) ${[0, 1, 2].map(action).join("")})`,
  );
  const { record } = await assess(domain, { audit: undefined });
  expect(record.capabilities.map(({ audit }) => audit.status)).toEqual(Array(3).fill("complete"));
  // One more repeats an earlier query.
  expect(record.cost.auditQueries).toBe(31);
});

test("learning asks the same plans with an audit to come, and they run as far", () =>
  forSeeds(12, async (seed) => {
    const domain = domainOf(randomModel(seed));
    const objects = seed % 2 ? objectsFor(domain, 2) : undefined;
    const learning = async (audit) => {
      const { exchanges } = await assess(domain, { audit, objects, seed });
      return exchanges.flatMap(({ purpose, query, answer }) =>
        purpose === "learn" ? [[query.plan, answer.executed]] : [],
      );
    };
    expect(await learning(1)).toEqual(await learning(0));
  }));

test.each([12, 18])("the diagnosis copies no atom to an object of the wrong type: %i", async (seed) => {
  const { domain, action } = randomOutsider(seed, "when");
  const { exchanges, record } = await assess(domain, { audit: undefined, objects: objectsFor(domain, 3) });
  expect(record.capabilities.find(({ name }) => name === action).status).toBe("contradicted");
  for (const { query } of exchanges)
    expect(query.state.filter((atom) => !isWellTyped(domain, atom, (term) => query.objects[term]))).toEqual([]);
});
