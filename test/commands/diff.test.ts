import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { diffText } from "../../src/cli/diff-text.js";
import { diff } from "../../src/index.js";
import { diffDomains } from "../../src/lifted/equivalence/diff.js";
import { readDomain } from "../../src/pddl/index.js";
import { assay, scratch } from "../support/cli.js";

const lift = (precondition, effect = "(and)", more = "") => `(define (domain lift)
  (:types person floor - object guest - person) (:constants lobby - floor)
  (:predicates (at ?f - floor) (aboard ?p - person) (wants ?p - person ?f - floor) (above ?a ?b - floor) (higher ?a ?b - floor))
  ${more} (:action stop :parameters (?f ?g - floor) :precondition ${precondition} :effect ${effect}))`;
const compare = (before, after, options = {}) =>
  diffDomains(readDomain({ name: "before", text: before }), readDomain({ name: "after", text: after }), options);
const files = (...texts) =>
  texts.map((text) => {
    const path = join(scratch(), "domain.pddl");
    writeFileSync(path, text);
    return path;
  });

const DROP = "(forall (?p - person) (when (and (aboard ?p) (wants ?p ?f)) (not (aboard ?p))))";
const EMPTY = "(forall (?p - person) (not (aboard ?p)))";
const higher = (step) => `(:derived (higher ?a ?b - floor) (or (above ?a ?b) ${step}))`;
const UP = higher("(exists (?c - floor) (and (above ?a ?c) (higher ?c ?b)))");

test("the command shows a state and a step, and the function and --json give the same", async () => {
  const [before, after] = files(lift("(at ?f)", DROP), lift("(at ?f)", EMPTY));
  const [text, json] = await Promise.all([assay(["diff", before, after]), assay(["diff", before, after, "--json"])]);
  expect(text).toMatchObject({ code: 1, stderr: "" });
  expect(text.stdout).toMatchInlineSnapshot(`
    "The models differ.

    stop: this step has different results
      objects  floor1 - floor, floor2 - floor, guest1 - guest
      state    (aboard guest1) (at floor1)
      step     (stop floor1 floor2)
      first    runs, and changes nothing
      second   leads to (not (aboard guest1))
    "
  `);
  expect(JSON.parse(json.stdout)).toEqual(await diff({ before, after }));
});

test.each([
  ["a needless condition", lift("(at ?f)", DROP), lift("(at ?f)", DROP.replace("(aboard ?p) ", "(at ?f) ")), "any"],
  ["a quantifier over more than fits", lift(EMPTY), lift("(not (exists (?x) (aboard ?x)))"), 3],
  ["an argument named by a quantifier", lift("(at ?f)"), lift("(exists (?x - floor) (and (= ?x ?f) (at ?x)))"), 3],
  [
    "an add that beats a delete",
    lift("(and)", "(and (at ?f) (not (at ?g)))"),
    lift("(and)", "(and (at ?f) (when (not (= ?f ?g)) (not (at ?g))))"),
    "any",
  ],
  [
    "rules that one model only marks",
    lift("(higher ?f ?g)", DROP, UP),
    lift("(or (above ?f ?g) (higher ?f ?g))", DROP, "(:derived (higher ?a ?b))"),
    3,
  ],
  [
    "an abbreviation",
    lift(EMPTY),
    lift("(idle)", "(and)", `(:derived (idle) ${EMPTY})`).replace("(:predicates", "$& (idle)"),
    3,
  ],
])("no difference: %s", (_, before, after, objects) => {
  expect(compare(before, after)).toMatchObject({ equal: true, coverage: [{ name: "stop", objects }] });
});

test("recursion from the other end is the same, and a cycle derives nothing by itself", () => {
  const down = higher("(exists (?c - floor) (and (higher ?a ?c) (above ?c ?b)))");
  const model = (rules) => lift("(at ?f)", "(and)", rules);
  expect(compare(model(UP), model(down), { objects: 2 }).equal).toBe(true);
  expect(compare(model(higher("")), model(higher("(and (at ?a) (higher ?a ?b))"))).equal).toBe(true);
  const twoSteps = higher("(exists (?c - floor) (and (above ?a ?c) (above ?c ?b)))");
  const { counterexamples } = compare(model(UP), model(twoSteps));
  expect(counterexamples).toMatchObject([{ fault: "derived", before: true, after: false, state: { length: 3 } }]);
});

test("it finds a difference that needs equal arguments, or a constant", () => {
  const stepOf = (odd) => compare(lift("(and)", DROP), lift(`(not ${odd})`, DROP)).counterexamples[0];
  expect(stepOf("(= ?f ?g)")).toMatchObject({ fault: "only-before", step: ["stop", "floor1", "floor1"], state: [] });
  expect(stepOf("(= ?g lobby)")).toMatchObject({ step: ["stop", "floor1", "lobby"] });
});

test("it looks as far as the quantifiers can count", () => {
  const names = ["?a", "?b", "?c", "?d", "?e"];
  const apart = names.flatMap((one, at) => names.slice(0, at).map((other) => `(not (= ${one} ${other}))`));
  const roomy = lift(`(not (exists (${names.join(" ")} - guest) (and ${apart.join(" ")})))`);
  expect(Object.keys(compare(roomy, lift("(and)")).counterexamples[0].objects)).toHaveLength(5 + 2);
  expect(diffText(compare(roomy, lift("(and)"), { objects: 4 }))).toBe(
    "No difference was found.\nAlike in every state with up to 4 objects of each type besides the constants and arguments: stop",
  );
});

test("objects may be of a type that has subtypes, unless the caller rules that out", () => {
  const models = [lift(EMPTY), lift(EMPTY.replace("person", "guest"))] as const;
  expect(compare(...models).counterexamples).toMatchObject([{ objects: { person1: "person" } }]);
  expect(compare(...models, { objectTypes: ["guest", "floor"] }).equal).toBe(true);
});

test("the same text differs where the types are ordered otherwise", () => {
  const model = lift("(and)", "(forall (?p - person) (aboard ?p))");
  const { counterexamples } = compare(model, model.replace("guest - person", "guest - object"));
  expect(counterexamples).toMatchObject([{ fault: "effect", before: { changes: ["(aboard guest1)"] } }]);
});

test("an atom that breaks its declaration counts if a model asks for it", () => {
  expect(compare(lift("(aboard ?f)", DROP), lift("(aboard ?g)", DROP)).counterexamples).toHaveLength(2);
});

test("other signatures are listed, and the rest is still compared", () => {
  const other = lift("(at ?f ?g)", DROP).replace("(at ?f - floor)", "(at ?f ?g - floor)");
  const result = compare(lift("(at ?f)", DROP, UP), other);
  expect(result).toMatchObject({
    equal: false,
    signatures: [{ name: "at", change: "parameters" }],
    derivedInOne: ["higher"],
  });
  expect(result.counterexamples).toHaveLength(2);
});

test("a predicate may be derived in one model and set by a step in the other", () => {
  const result = compare(lift("(at ?f)", "(and)", UP), lift("(at ?f)", "(not (higher ?f ?g))"));
  expect(diffText(result)).toContain("predicate higher: derived in only one model");
  expect(result.counterexamples).toMatchObject([{ after: { changes: ["(not (higher floor1 floor2))"] } }]);
});

test("a search that gives up does not call the models equal", () => {
  const result = compare(lift(EMPTY), lift("(not (exists (?x) (aboard ?x)))"), { effort: 1 });
  expect(result).toMatchObject({ equal: false, inconclusive: true, counterexamples: [] });
  expect(diffText(result)).toContain("Too large to compare: stop");
});

test("a discovered model is not compared with an ADL one", async () => {
  const header = "; assay-model format=1 class=strips status=exact discovered=true\n";
  const [before, after] = files(header + lift("(at ?f)"), lift(EMPTY));
  await expect(diff({ before, after })).rejects.toThrow(`${after}: this model is outside STRIPS`);
});
