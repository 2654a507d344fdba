import { describe, expect, it } from "vitest";
import { literalText } from "../../src/core/atom.js";
import { isA } from "../../src/core/types.js";
import { readVocabulary } from "../../src/pddl/index.js";
import { domain, LIFT, model, sections } from "./samples.js";

const atom = (...terms: string[]) => ({ kind: "atom", atom: terms });

describe("a domain as people write it", () => {
  it.each([
    ["upper case", LIFT.toUpperCase()],
    ["mixed case", LIFT.replace("define (domain lift", "DEFINE (DOMAIN Lift").replace("(at ?to)", "(At ?TO)")],
    ["CRLF", LIFT.replaceAll("\n", " ; note\r\n")],
    ["CR alone", LIFT.replaceAll("\n", " ; note\r")],
    ["a byte-order mark", `\uFEFF${LIFT}`],
    ["a final Ctrl-Z", `${LIFT}\x1a`],
    ["tabs", LIFT.replaceAll(" ", "\t")],
    ["non-breaking spaces", LIFT.replaceAll(" ", "\u00a0")],
    ["accents and brackets in comments", `; İé \uFFFD ((\n${LIFT.replaceAll("\n", ";ü)\n")}; end`],
    ["no space before ?", LIFT.replaceAll(" ?", "?")],
    ["no space around brackets", LIFT.replace(/\s*([()])\s*/g, "$1")],
    ["no space after -", LIFT.replaceAll(" - ", " -")],
    ["no requirements", LIFT.replace("(:requirements :strips :typing)", "")],
    ["requirements that it never uses", LIFT.replace(":strips", ":fluents :domain-axioms")],
    ["a Lisp package", `(in-package "PDDL")\n${LIFT}`],
    ["types after their use", LIFT.replace("(:types floor person)", "").replace(/\)\n$/, "(:types floor person))")],
    ["a section in two parts", LIFT.replace("(:types floor person)", "(:types floor) (:types person)")],
    ["object among the types", LIFT.replace("floor person", "object floor person - object")],
    ["a predicate twice", LIFT.replace("(inside ?p - person)", "(inside ?p - person) (inside ?q - person)")],
    ["equality among the predicates", LIFT.replace("(:predicates", "(:predicates (= ?a ?b)")],
    ["its problem in the same file", `${LIFT}(define (problem p))`],
  ])("reads the same with %s", (_, text) => {
    expect(domain(text)).toEqual(domain(LIFT));
  });

  it("counts a repeated variable of a predicate as a place", () => {
    expect(sections("(:predicates (next ?x ?x))").predicates[0].parameters).toHaveLength(2);
  });

  it.each(["not_full", "nothing-moves", "android", "assign", "increase", "constructor", "__proto__", "état"])(
    "takes %s for an ordinary name, in each name space at once",
    (name) => {
      const { actions, constants } = model(`(:types ${name}) (:constants ${name} - ${name}) (:predicates (${name} ?x))
        (:action ${name} :parameters (?t - ${name}) :precondition (${name} ?t) :effect (${name} ${name}))`);
      expect(constants.get(name)).toBe(name);
      expect(actions[0].precondition.map(literalText)).toEqual([`(${name} ?t)`]);
      expect(actions[0].effect.map(literalText)).toEqual([`(${name} ${name})`]);
    },
  );

  it.each([
    [":precondition (and)", []],
    [":precondition ()", []],
    ["", []],
    [":precondition (p)", ["(p)"]],
    [":precondition (not (p))", ["(not (p))"]],
    [":precondition (and (and (p)) ())", ["(p)"]],
  ])("accepts an action with '%s'", (field, literals) => {
    const [action] = model(`(:predicates (p)) (:action a :effect () ${field})`).actions;
    expect(action.precondition.map(literalText)).toEqual(literals);
  });
});

describe("types", () => {
  const { types, predicates } = sections(`(:types car - vehicle boat - vehicle car - asset car plant)
    (:predicates (owned ?x - (either boat plant)))`);

  it("may have undeclared parents, and several", () => {
    expect(types.get("vehicle")).toEqual(["object"]);
    expect(types.get("car")).toEqual(["vehicle", "asset"]);
  });

  it("may be an either", () => {
    const wanted = predicates[0].parameters[0].type;
    expect([...types.keys()].filter((type) => isA(types, type, wanted))).toEqual(["boat", "plant"]);
  });
});

describe("formulas", () => {
  it("cover or, imply, quantifiers, equality and conditional effects", () => {
    const [{ precondition, effect }] = sections(`(:predicates (p ?x) (q)) (:action a :parameters (?x)
      :precondition (or (imply (q) (p ?x)) (exists (?y) (= ?x ?y)) (forall (?x) (p ?x)))
      :effect (forall (?y) (when (p ?y) (not (p ?y)))))`).actions;
    const [x, y] = ["?x", "?y"].map((name) => [{ name, type: "object" }]);
    expect(precondition).toEqual({
      kind: "or",
      operands: [
        { kind: "imply", premise: atom("q"), conclusion: atom("p", "?x") },
        { kind: "exists", variables: y, body: atom("=", "?x", "?y") },
        { kind: "forall", variables: x, body: atom("p", "?x") },
      ],
    });
    const body = { kind: "when", condition: atom("p", "?y"), body: { kind: "delete", atom: ["p", "?y"] } };
    expect(effect).toEqual({ kind: "forall", variables: y, body });
  });

  it.each(["- number", "-number", ""])("keep costs apart from effects, with functions marked '%s'", (mark) => {
    const { actions, functions } = model(`(:predicates (p)) (:functions (total-cost) ${mark} (length ?a) ${mark})
      (:action a :parameters (?x) :effect (and (p) (increase (total-cost) 2.5) (increase (total-cost) (length ?x))))
      (:action b :effect (increase total-cost 1))`);
    expect(functions.map(({ name }) => name)).toEqual(["total-cost", "length"]);
    expect(actions.map(({ cost }) => cost)).toEqual([[2.5, ["length", "?x"]], [1]]);
    expect(actions.map(({ effect }) => effect.map(literalText))).toEqual([["(p)"], []]);
  });
});

describe("a vocabulary", () => {
  it("needs only parameters, and never holds more", () => {
    const bare = LIFT.replace(/:precondition.*\n.*\)\n/g, ")").concat(")");
    const [full, stripped] = [LIFT, bare].map((text) => readVocabulary({ name: "v", text }));
    expect(full).toStrictEqual(stripped);
    expect(full.actions[1]).toStrictEqual({ name: "board", parameters: [{ name: "?p", type: "person" }] });
  });
});
