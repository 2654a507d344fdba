import { describe, expect, it } from "vitest";
import { stratify, underivable } from "../../src/core/axioms.js";
import { partsOf } from "../../src/core/formula.js";
import { modelOf } from "../../src/core/model.js";
import { derivedNames, vocabularyOf } from "../../src/core/vocabulary.js";
import { readVocabulary, writeDomain, writeVocabulary } from "../../src/pddl/index.js";
import { domain, problem, sections } from "./samples.js";

const STOP = `; A lift
(define (domain lift)
  (:requirements :strips :typing :negative-preconditions :disjunctive-preconditions :universal-preconditions :conditional-effects)
  (:types
    floor person - object)
  (:predicates
    (at ?f - floor)
    (wants ?p - person ?f - floor)
    (inside ?p - person)
    (banned ?p - person))

  ; tested
  (:action stop
    :parameters (?f - floor)
    :precondition (and
      (at ?f)
      (forall (?p - person) (imply (banned ?p) (not (inside ?p)))))
    :effect (and
      (forall (?p - person) ; query 3
        (when (and (inside ?p) (wants ?p ?f))
          (and (not (inside ?p)) (not (wants ?p ?f))))))))
`;

describe("writeDomain", () => {
  it("indents formulas, with notes as comments", () => {
    const lift = domain(STOP);
    const formulas = new Map([[partsOf(lift.actions[0].effect)[0], "query 3"]]);
    expect(writeDomain(lift, { header: ["A lift"], actions: new Map([["stop", ["tested"]]]), formulas })).toBe(STOP);
  });

  it("lets no note swallow a bracket", () => {
    const lift = domain(STOP);
    const within = (formula) => [formula, ...partsOf(formula).flatMap(within)];
    for (const formula of [lift.actions[0].precondition, lift.actions[0].effect].flatMap(within)) {
      expect(domain(writeDomain(lift, { formulas: new Map([[formula, "a\n)"]]) }))).toEqual(lift);
    }
  });

  it.each([
    [":precondition (or (p) (p))", ":disjunctive-preconditions"],
    [":precondition (not (and (p) (p)))", ":negative-preconditions :disjunctive-preconditions"],
    [":precondition (exists (?x ?y) (= ?x ?y))", ":equality :existential-preconditions"],
    [":effect (forall (?x) (not (p)))", ":conditional-effects"],
    [":effect (when (forall (?x) (p)) (p))", ":universal-preconditions :conditional-effects"],
  ])("requires what %s uses", (body, requirements) => {
    const text = writeDomain(sections(`(:requirements :adl) (:predicates (p)) (:action a ${body})`));
    expect(text).toContain(`(:requirements :strips ${requirements})`);
  });
});

describe("derived predicates", () => {
  const declared = "(:predicates (on ?x ?y) (above ?x ?y) (top ?x))";
  const rules = `${declared}
    (:derived (top ?x) (not (exists (?y) (above ?y ?x))))
    (:derived (above ?x ?y) (on ?x ?y))
    (:derived (above ?x ?z) (exists (?y) (and (on ?x ?y) (above ?y ?z))))`;
  const towers = sections(rules);

  it("are read, stratified and written", () => {
    const strata = stratify(towers.axioms).map((stratum) => stratum.map(({ name }) => name));
    expect(strata).toEqual([["above", "above"], ["top"]]);
    expect(writeDomain(towers)).toContain(":derived-predicates");
    expect(domain(writeDomain(towers))).toEqual(towers);
    expect(() => modelOf(towers, "towers")).toThrow("towers: predicate top is derived");
  });

  it("are only marked in a vocabulary", () => {
    const vocabulary = vocabularyOf(towers);
    expect([...derivedNames(vocabulary)]).toEqual(["above", "top"]);
    expect(vocabulary).not.toHaveProperty("axioms");
    const text = writeVocabulary(towers);
    expect(text).toContain("(:derived (above ?x ?y))");
    expect(text).not.toContain("exists");
    expect(readVocabulary({ name: "v", text })).toEqual(vocabulary);
  });

  it("stay without rules in a domain that was learned", () => {
    const learned = sections("(:predicates (same ?x ?x)) (:derived (same ?x ?x))");
    expect(writeDomain(learned)).toContain("(same ?x1 ?x2))");
    expect(domain(writeDomain(learned))).toEqual(learned);
    expect(underivable(learned)).toHaveLength(1);
    expect(underivable(towers)).toEqual([]);
  });

  it.each([
    ["(:derived (top ?x) (not (top ?x)))", "cannot be stratified: this rule for top negates itself"],
    [
      "(:derived (top ?x) (imply (above ?x ?x) (on ?x ?x))) (:derived (above ?x ?y) (top ?x))",
      "this rule for top negates above, which depends on top",
    ],
    ["(:derived (top ?x)) (:action a :parameters (?x) :effect (not (top ?x)))", "top is derived, so an effect may not"],
    ["(:derived (tops ?x))", "predicate tops is not declared; did you mean top?"],
    ["(:derived (top ?x ?y) (on ?x ?y))", "predicate top takes 1 argument, but has 2"],
    ["(:derived (top ?x) (on ?x ?y))", "variable ?y is not declared"],
    ["(:derived)", "expected (:derived (PREDICATE VARIABLES) CONDITION)"],
  ])("are refused in %s", (text, message) => {
    expect(() => sections(`${declared} ${text}`)).toThrow(/^domain.pddl:1:\d+: /);
    expect(() => sections(`${declared} ${text}`)).toThrow(message);
  });

  it("are refused in an initial state", () => {
    const text = "(define (problem p) (:objects a) (:init (top a)))";
    expect(() => problem(text, writeDomain(towers))).toThrow("1:41: predicate top is derived, so :init may not set it");
  });
});
