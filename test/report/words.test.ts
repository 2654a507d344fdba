import { describe, expect, it } from "vitest";
import { readVocabulary } from "../../src/pddl/index.js";
import { checkGlossary, plain, sentence, Wording } from "../../src/report/index.js";

const vocabularyWith = (predicates: string, parameters = "") =>
  readVocabulary({
    name: "v.pddl",
    text: `(define (domain d) (:types rover site) (:constants home - site) (:predicates ${predicates})
      (:action take_photo :parameters (${parameters})))`,
  });

describe("wording without a glossary", () => {
  it.each([
    ["have_rock_analysis ?r ?s", "x has rock analysis for y", "x has no rock analysis for y"],
    ["at ?r ?s", "x is at y", "x is not at y"],
    ["at-rover ?r - rover ?s", "x is at y", "x is not at y"],
    ["lift-at ?s", "the lift is at x", "the lift is not at x"],
    ["can-reach ?r ?s", "x can reach y", "x cannot reach y"],
    ["carries ?r ?s", "x carries y", "x does not carry y"],
    ["store_of ?r ?s", "x is the store of y", "x is not the store of y"],
    ["visible_from ?r ?s", "x is visible from y", "x is not visible from y"],
    ["channel_free ?r", "the channel of x is free", "the channel of x is not free"],
    ["sent_data ?s", "data has been sent for x", "data has not been sent for x"],
    ["not-empty ?r", "x is not empty", "x is empty"],
    ["fuel-level ?r ?s", "the fuel level of x is y", "the fuel level of x is not y"],
    ["door ?a ?b - site", "there is a door from x to y", "there is no door from x to y"],
    ["holding ?r", "the agent is holding x", "the agent is not holding x"],
    ["robot-in ?s - site", "the robot is in x", "the robot is not in x"],
    ["hand-empty", "the hand is empty", "the hand is not empty"],
    ["has-height ?r ?s", "the height of x is y", "the height of x is not y"],
    ["power_avail ?r", "the power of x is available", "the power of x is not available"],
    ["zork ?a ?b", "x is linked to y by “zork”", "x is not linked to y by “zork”"],
    ["zork ?r", "x is marked “zork”", "x is not marked “zork”"],
    ["sum ?a ?b ?c", "“sum” is true of x, y and z", "“sum” is false of x, y and z"],
    ["handempty", "“handempty” is true", "“handempty” is false"],
  ])("reads (%s)", (declaration, yes, no) => {
    const vocabulary = vocabularyWith(`(${declaration})`);
    const [{ name, parameters }] = vocabulary.predicates;
    const atom = [name, ...["x", "y", "z"].slice(0, parameters.length)];
    expect([true, false].map((value) => plain(new Wording(vocabulary).fact(atom, value)))).toEqual([yes, no]);
  });

  it("keeps two predicates from reading alike", () => {
    const words = new Wording(vocabularyWith("(served ?p) (not-served ?p)"));
    expect(plain(words.fact(["served", "x"], false))).not.toBe(plain(words.fact(["not-served", "x"])));
  });

  it.each([
    ["?x - rover ?from ?to - site", "the rover, the starting site, the destination site"],
    ["?s1 ?s2 - site", "site A, site B"],
    ["?site ?origin - site", "the site, the origin site"],
    ["?rvr - rover ?loc-from ?sitedest - site", "the rover, the starting site, the destination site"],
    ["?truck ?x ?y", "the truck, object A, object B"],
    ["?x - (either rover site)", "the rover or site"],
  ])("names the parameters %s", (parameters, names) => {
    const vocabulary = vocabularyWith("(p)", parameters);
    const roles = new Wording(vocabulary).roles(vocabulary.actions[0]);
    expect(roles.map(({ the }) => the).join(", ")).toBe(names);
  });
});

describe("a glossary", () => {
  const vocabulary = vocabularyWith("(at ?r - rover ?s - site)", "?x - rover ?from - site");
  const read = (text: string) => checkGlossary({ name: "g.json", text }, vocabulary);
  const at = (yes, no = "{0} is away from {1}") => JSON.stringify({ predicates: { at: { true: yes, false: no } } });

  it("words literals, facts and steps, whatever the case of its names", () => {
    const text = `{"Predicates": {"AT": {"true": "{1} hosts {0}.", "false": "{0} is away from {1}"}},
      "capabilities": {"Take_Photo": "Snap"}, "types": {"site": "outpost"}}`;
    const [words, [action]] = [new Wording(vocabulary, read(text)), vocabulary.actions];
    expect(plain(sentence(words.literal(action, "(at ?x ?from)")))).toBe("The starting outpost hosts the rover.");
    expect(plain(words.literal(action, "(not (= ?from home))"))).toBe("the starting outpost is not the same as home");
    expect(plain(sentence(words.fact(["at", "r1", "home"], false)))).toBe("r1 is away from home.");
    expect(plain(words.anyFact(vocabulary.predicates[0]))).toBe("an outpost hosts a rover");
    expect(plain(words.objectsInRoles(action, ["take_photo", "r1", "home"]))).toBe(
      "r1 as the rover and home as the starting outpost",
    );
    expect([words.title("take_photo"), new Wording(vocabulary).title("take_photo")]).toEqual(["Snap", "Take photo"]);
  });

  it.each([
    ["", "g.json: not valid JSON: the file is empty"],
    ['{\n  "types": {},\n}', "g.json:3:1: not valid JSON"],
    ["[]", "g.json: expected an object"],
    ['{"predicate": {}}', /g.json:1:2: .*did you mean predicates\?/],
    ['{"capabilities": {\n "take-photo": "x"}}', /g.json:2:2: .*no such action; did you mean take_photo\?/],
    ['{"capabilities": {"__proto__": "x"}}', "no such action"],
    ['{"types": {"site": "a", "site": "b"}}', "g.json:1:25: types.site: given twice"],
    ['{"types": {"site": "a", "SITE": "b"}}', "given twice"],
    ['{"predicates": {"at": "{0} is at {1}"}}', "predicates.at: expected an object, such as"],
    ['{"predicates": {"at": {"true": "{0} {1}"}}}', 'the sentence for "false" is missing'],
    [at("{1} is at {2}"), "predicates.at.true: {2} is not an argument; this predicate has {0}, {1}"],
    [at("{rover} is at {1}"), "{rover} is not an argument"],
    [at("{0} is there"), "leaves out {1}"],
    [at("{0} {1}", "{0} {1}"), "are the same"],
    [at(3), "expected text"],
    [at(" "), "the text is empty"],
    [at(`{0} {1} ${"x".repeat(300)}`), "longer than the limit of 300"],
  ])("is refused: %j", (text, message) => {
    expect(() => read(text)).toThrow(message);
    expect(() => read(text)).toThrow(expect.objectContaining({ name: "InputError" }));
  });
});
