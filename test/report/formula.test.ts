import { expect, test } from "vitest";
import { pick, seeded } from "../../src/core/random.js";
import { holds } from "../../src/core/semantics.js";
import { readRule, readVocabulary } from "../../src/pddl/index.js";
import { checkGlossary, plain, Wording } from "../../src/report/index.js";

const vocabulary = readVocabulary({
  name: "lift.pddl",
  text: `(define (domain lift) (:types passenger floor) (:constants lobby - floor)
    (:predicates (aboard ?p - passenger) (served ?p - passenger) (wants ?p - passenger ?f - floor) (at ?f - floor)
      (origin ?p - passenger ?f - floor) (above ?a ?b - floor) (met ?a ?b - passenger) (alarm))
    (:action stop :parameters (?f - floor)))`,
});
const predicates = {
  aboard: { true: "{0} is aboard", false: "{0} is not aboard" },
  at: { true: "the lift is at {0}", false: "the lift is not at {0}" },
  met: { true: "{0} and {1} have met", false: "{0} and {1} are strangers" },
  alarm: { true: "the alarm rings", false: "the alarm is silent" },
};
const words = new Wording(vocabulary, checkGlossary({ name: "g", text: JSON.stringify({ predicates }) }, vocabulary));
const [stop] = vocabulary.actions;

test.each([
  ["(not (at lobby))", "the lift is not at lobby"],
  [
    "(or (alarm) (and (at ?f) (not (= ?f lobby))))",
    "either the alarm rings; or the lift is at the floor and the floor is not the same as lobby",
  ],
  [
    "(and (or (alarm) (at ?f)) (at lobby))",
    "(either the alarm rings or the lift is at the floor) and the lift is at lobby",
  ],
  ["(not (imply (alarm) (at ?f)))", "the alarm rings and the lift is not at the floor"],
  ["(exists (?p - passenger) (wants ?p ?f))", "some passenger wants the floor"],
  ["(not (forall (?p - passenger) (aboard ?p)))", "some passenger is not aboard"],
  ["(forall (?p - passenger) (not (aboard ?p)))", "no passenger is aboard"],
  ["(forall (?p - passenger) (or (served ?p) (not (aboard ?p))))", "every passenger who is aboard is served"],
  [
    "(not (exists (?g - floor) (and (at ?g) (not (= ?g ?f)))))",
    "there is no floor, other than the floor, that the lift is at",
  ],
  [
    "(exists (?p ?q - passenger) (met ?p ?q))",
    "there are a passenger X and a passenger Y such that passenger X and passenger Y have met",
  ],
  [
    "(forall (?p - passenger) (exists (?f - floor) (origin ?p ?f)))",
    "for every passenger, there is a floor X for which the origin of that passenger is floor X",
  ],
  ["(and)", "nothing is needed"],
])("the condition %s", (formula, expected) => {
  expect(plain(words.formula(stop, "precondition", formula))).toBe(expected);
});

test.each([
  ["(and (at ?f) (not (at lobby)))", "the lift is then at the floor and the lift is no longer at lobby"],
  ["(when (at lobby) (alarm))", "if the lift is at lobby, the alarm rings afterwards"],
  [
    "(forall (?p - passenger) (when (and (aboard ?p) (wants ?p ?f)) (and (not (aboard ?p)) (served ?p))))",
    "every passenger who is aboard and wants the floor is no longer aboard and is then served",
  ],
  [
    "(forall (?p - passenger) (when (origin ?p ?f) (wants ?p lobby)))",
    "every passenger whose origin is the floor then wants lobby",
  ],
  [
    "(forall (?a ?b - floor) (when (and (at ?a) (above ?b ?a)) (at ?b)))",
    "for every floor X and floor Y, if the lift is at floor X and floor Y is above floor X, the lift is then at floor Y",
  ],
  ["(and)", "nothing changes"],
])("the effect %s", (formula, expected) => {
  expect(plain(words.formula(stop, "effect", formula))).toBe(expected);
});

test("conditions that read alike are true in the same states", () => {
  const random = seeded("formulas");
  const draw = (depth, riders) => {
    const [below, rider] = [() => draw(depth - 1, riders), `?p${riders.length}`];
    const atoms = ["(alarm)", "(at ?f)", ...riders.flatMap((one) => [`(aboard ${one})`, `(met ${one} ${riders[0]})`])];
    const kind = depth === 0 ? "atom" : pick(random, ["atom", "not", "and", "or", "imply", "forall", "exists"]);
    if (kind === "atom") return pick(random, atoms);
    if (kind === "not") return `(not ${below()})`;
    if (kind === "forall" || kind === "exists")
      return `(${kind} (${rider} - passenger) ${draw(depth - 1, [...riders, rider])})`;
    return `(${kind} ${below()} ${below()})`;
  };
  const facts = ["alarm", "at lobby", "aboard a", "aboard b", "met a a", "met a b", "met b a", "met b b"];
  const worlds = Array.from({ length: 24 }, (_, at) => ({
    types: vocabulary.types,
    objects: new Map(["a", "b"].slice(at % 3).map((name) => [name, "passenger"])),
    state: new Set(facts.filter(() => random() < 0.5)),
  }));
  const meanings = new Map();
  for (let count = 0; count < 1500; count++) {
    const formula = readRule({ name: "drawn", text: draw(3, []) }, "precondition", vocabulary, stop.parameters);
    const text = plain(words.formula(stop, "precondition", formula));
    const meaning = worlds.map((world) => holds(world, formula, new Map([["?f", "lobby"]]))).join();
    expect(meanings.get(text) ?? meaning, text).toBe(meaning);
    meanings.set(text, meaning);
  }
  expect(meanings.size).toBeGreaterThan(500);
});
