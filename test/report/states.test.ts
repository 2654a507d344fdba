import { expect, test } from "vitest";
import { report } from "../../src/commands/report.js";
import { fileOf, hostileFolder, LAMPS, learned } from "./support.js";

test("a report draws the states of each type, and says which step cannot be undone", async () => {
  const directory = await learned(LAMPS);
  const text = fileOf(directory, "report.md");
  expect(text).toContain("| this lamp is lit | Dim | this lamp is not lit |");
  expect(text).toContain("“Seal” can bring it about that this box is sealed (cannot be undone).");
  expect(text).toContain("```mermaid\nflowchart TB");
  expect(fileOf(directory, "report.html")).toMatch(/<svg[^>]*The states of a lamp/);
  const { states } = await report({ directory, states: "dot" });
  expect(states).toMatch(/-> m\d+s\d+ \[label="Seal\\n\(cannot be undone\)", color=red/);
});

test("only a proved model with every capability says that a step cannot be undone", async () => {
  const text = fileOf(await learned(LAMPS, { skip: ["dim"] }), "report.md");
  expect(text).toContain("this lamp is lit (no known way back)");
  expect(text).not.toContain("cannot be undone");
});

test("a machine that is too dense is left out of the report, but not of the diagram", async () => {
  const names = Array.from({ length: 10 }, (_, at) => `s${at}`);
  const actions = names.map(
    (name, at) =>
      `(:action leave-${name} :parameters (?x) :precondition (${name} ?x) :effect (and (not (${name} ?x)) (s${(at + 1) % 10} ?x)))`,
  );
  const directory = await learned(
    `(define (domain ring) (:predicates ${names.map((one) => `(${one} ?x)`).join(" ")}) ${actions.join("")})`,
  );
  expect(fileOf(directory, "report.md")).toContain("too dense or too many: 1 picture");
  expect((await report({ directory, states: "mermaid" })).states?.match(/-->/g)).toHaveLength(10);
});

test("a glossary's text cannot leave its label", async () => {
  const directory = await hostileFolder();
  expect((await report({ directory, states: "mermaid" })).states).not.toMatch(/<|`|&/);
  expect((await report({ directory, states: "dot" })).states).toContain("&amp;amp;");
});
