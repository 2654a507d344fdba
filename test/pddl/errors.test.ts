import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputError } from "../../src/core/errors.js";
import { domain, LIFT, problem, refusal, sections, TRIP } from "./samples.js";

const edited = (from: string, to: string): string => refusal(() => domain(LIFT.replace(from, to)));

describe("an error", () => {
  it.each(["\n", "\r\n", "\r"])("gives the place, the line and a near name, with lines ending in %j", (end) => {
    const text = LIFT.replace("(link ?from", "(lnik ?from").replaceAll("\n", end);
    expect(refusal(() => domain(text)).split("\n")).toEqual([
      "domain.pddl:8:36: predicate lnik is not declared; did you mean link?",
      "      :precondition (and (at ?from) (lnik ?from ?to))",
      "                                     ^",
    ]);
  });

  it("counts no column for a byte-order mark", () => {
    expect(refusal(() => domain("\uFEFF(defne)"))).toMatch(/^domain.pddl:1:1: .*did you mean define\?\n {2}\(defne\)/);
  });

  it("clips a long line around the caret, and a long name", () => {
    const padding = "(p) ".repeat(5000);
    const message = refusal(() => sections(`(:predicates ${padding} ${"z".repeat(5000)} ${padding})`));
    const [, line, caret] = message.split("\n");
    expect(message.length).toBeLessThan(600);
    expect(line.slice(caret.length - 2, caret.length + 1)).toBe(" zz");
  });

  it("passes no control characters to the terminal", () => {
    const message = edited("(at lobby)", "(at\t\x1b[2J\u202elobby\x07)");
    expect(message.replaceAll("\n", "")).not.toMatch(/\p{C}/u);
  });

  it("is all that a damaged file can cause", () => {
    const tokens = (text: string): string[] => text.match(/[()]|[^\s()]+/g) ?? [];
    const pieces = [...tokens(LIFT + TRIP), "()", "(not)", "(=)", "(either)", "(increase)", "(:functions -)", "?", "1"];
    const edit = fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom("", ...pieces));
    const property = fc.property(fc.boolean(), fc.array(edit, { minLength: 1, maxLength: 2 }), (isDomain, edits) => {
      const words = tokens(isDomain ? LIFT : TRIP);
      for (const [at, count, piece] of edits) words.splice(at % words.length, count, piece);
      try {
        (isDomain ? domain : problem)(words.join(" "));
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        expect(String(error)).toMatch(/\.pddl:1:\d+: .+\n.*\n +\^$/);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });
});

describe("a faulty domain", () => {
  it.each([
    ["?to - floor", "?to - flor", ":7:30: type flor is not declared in :types; did you mean floor?"],
    ["?to - floor", "?to - (either floor persn)", "did you mean person?"],
    ["(at ?to)", "(at ?too)", ":9:39: variable ?too is not declared; did you mean ?to?"],
    ["(at ?to)", "(at to)", "object to is not declared; did you mean ?to?"],
    ["(at lobby)", "(at loby)", ":12:23: object loby is not declared; did you mean lobby?"],
    ["(at lobby)", "(and (exists (?f) (at ?f)) (at ?f))", "variable ?f is not declared"],
    ["(at lobby)", "(link lobby)", ":12:19: predicate link takes 2 arguments, but has 1 here; expected (link ?a ?b)"],
    ["(at lobby)", "(not (at lobby) (at lobby))", "expected (not CONDITION), but found 2 parts"],
    ["(at lobby)", "(at lobby) (inside ?p)", "go inside (and ...)"],
    ["(at lobby)", "(when (at lobby) (at lobby))", "when belongs in an effect"],
    ["(inside ?p))", "(or (inside ?p)))", 'expected an effect, but found "(or ...)"'],
    ["(inside ?p))", "(not (= ?p ?p)))", "expected an atom to delete"],
    ["(inside ?p))", "(increase (total-cost) -1))", "expected a number that is not negative"],
    ["(inside ?p))", "(increase (total-cost) (fare ?p)))", "function fare is not declared"],
    ["(link ?from ?to))", "(link ?from ?to)", ':8:19: this "(" is never closed'],
    ["(inside ?p - person))", "(inside ?p - person)", ':5:3: this "(" is never closed'],
    ["(inside ?p)))", "(inside ?p))", ':1:1: this "(" is never closed'],
    ["(link ?from ?to))", "(link ?from ?to)))", ':8:52: there is one ")" too many'],
    ["(inside ?p)))", "(inside ?p))))", ':13:26: there is one ")" too many'],
    [":precondition", ":preconditions", "did you mean :precondition?"],
    [":precondition (at lobby)", ":effect (at lobby)", "expected one :effect"],
    [":predicates", ":predicate", "did you mean :predicates?"],
    ["(:action board", "(:action MOVE", "duplicate action move"],
    ["(inside ?p - person)", "(at ?p - person)", "duplicate predicate at"],
    ["(inside ?p - person)", "(not ?p - person)", "reserved word"],
    ["(?from ?to - floor)", "(?to ?to - floor)", "duplicate variable ?to"],
    ["(?from ?to - floor)", "(?from, ?to - floor)", 'expected a variable such as ?x, but found "?from,"'],
    ["(?from ?to - floor)", "(?from ?to -)", 'expected a type after "-"'],
    ["lobby - floor", "lobby- floor", 'expected a space between lobby and "-"'],
    ["floor person", "floor - place - area person", 'expected a name before "-"'],
    ["floor person", "floor - person person - floor", "cycle: floor - person - floor"],
    ["floor person", "floor - floor person", "cycle: floor - floor"],
    ["floor person", "floor - (either a person) a - floor", "cycle: floor - a - floor"],
    ["floor person", "floor object - person", "cycle: object is above every type"],
  ])("with %s as %s is refused", (from, to, message) => {
    expect(edited(from, to)).toContain(message);
  });

  it.each([
    ["", "the file is empty"],
    [LIFT + LIFT, "expected one domain in the file"],
    [`${LIFT}stray`, ':14:1: expected (define (domain NAME) ...), but found "stray"'],
    [Buffer.from(LIFT, "utf16le").toString(), "save it as UTF-8"],
  ])("is refused as a whole (%#)", (text, message) => {
    expect(refusal(() => domain(text))).toContain(message);
  });

  it("and problem in the wrong order are called so", () => {
    expect(refusal(() => domain(TRIP))).toMatch(/:1:9: expected a domain, but .* a problem; .* wrong order/);
    expect(refusal(() => problem(LIFT))).toMatch(/:1:9: expected a problem, but .* a domain; .* wrong order/);
  });
});

describe("an unsupported feature", () => {
  it.each([
    ["(:action board", "(:durative-action board", ":10:4: durative actions"],
    ["(:action board", "(:axiom :vars (?f)) (:action board", ":10:4: PDDL 1.2 axioms"],
    ["(:action board", "(:constraints (always (at lobby))) (:action board", "trajectory constraints"],
    ["(:action board", "(:functions (boss) - person) (:action board", "functions that are not numbers"],
    ["(at lobby)", "(>= (fuel) 1)", ":12:20: numeric conditions"],
    ["(at lobby)", "(= (fuel) 1)", ":12:19: numeric conditions"],
    ["(at lobby)", "(preference p (at lobby))", "preferences"],
    ["(inside ?p))", "(probabilistic 0.5 (inside ?p)))", ":13:14: probabilistic effects"],
    ["(inside ?p))", "(oneof (inside ?p) (and)))", "non-deterministic outcomes"],
    ["(inside ?p))", "(decrease (fuel) 1))", "numeric effects"],
    ["(inside ?p))", "(increase (fuel) 1))", "numeric effects"],
    ["(inside ?p))", "(increase (total-cost) (* 2 3)))", "arithmetic expressions"],
    ["(inside ?p))", "(increase (total-cost) (total-cost)))", "costs that depend on total-cost"],
    ["(inside ?p))", "(when (at lobby) (increase (total-cost) 1)))", "costs under when or forall"],
  ])("in place of %s, %s, is named", (from, to, feature) => {
    expect(edited(from, to)).toMatch(new RegExp(`${feature}.* are not supported`));
  });
});
