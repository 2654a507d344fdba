/** What a reader who knows no PDDL must find in each kind of report. */
import { expect, test } from "vitest";
import { drift, track } from "../../src/index.js";
import { assay, shell } from "../support/cli.js";
import { discovered, lamps } from "./discover-support.js";
import { documentOf, fileOf, LAMPS, learned, scratch, statementsOf } from "./support.js";

const pageOf = (directory: string): string => fileOf(directory, "report.md");
const firstScreen = (directory: string): string => pageOf(directory).split("\n## ")[0];
const cardOf = (directory: string, title: string): string =>
  pageOf(directory).split(`\n### ${title} (`)[1].split("\n### ")[0];
const JARGON = /\b(atoms?|arguments?|disjunctions?|literals?|mid-query)\b/i;

const GATES = `(define (domain gates) (:types gate bell) (:predicates (paid ?g - gate) (guest ?g - gate) (up ?g - gate) (rung ?b - bell))
  (:action ring :parameters (?b - bell) :effect (rung ?b))
  (:action lift :parameters (?g - gate) :precondition (or (paid ?g) (guest ?g)) :effect (up ?g)))`;

test("the command on the first screen of a partial report finishes the run", async () => {
  const [domain, out] = [scratch("lamps.pddl", LAMPS), scratch("out")];
  const { stdout } = await assay(["learn", domain, "--budget", "2", "--out", out]);
  const [, command] = /What to do next.*```\n(assay learn [^\n]*--resume[^\n]*)\n```/s.exec(firstScreen(out));
  expect(stdout).toContain(command);
  await shell(command);
  expect(firstScreen(out)).toMatch(/Fully proved.*can do 3 things.*How sure is this\?.*What to do next/s);
});

test("a partial report says at least, and its counts add up", async () => {
  const out = await learned("rovers", { budget: 10 });
  const summary = pageOf(out).split("## What it can do")[0];
  const rows = [...summary.matchAll(/; (\d+) claims? not settled/g)].reduce((sum, [, count]) => sum + Number(count), 0);
  expect(summary).toContain(`**${rows}** claims not settled`);
  expect(cardOf(out, "Drive to another site")).toMatch(/It needs at least:.*It may also need:/s);
  expect(pageOf(out)).toContain("could never come about in real use");
  expect(pageOf(out)).not.toMatch(JARGON);
  expect(pageOf(out)).not.toMatch(/\*\*Before[^\n]*\n\n([^\n]+)\n\n\*\*After[^\n]*\n\n\1\n/);
});

test("an either-or condition is shown by its own facts, the deciding one first", async () => {
  const card = cardOf(await learned(GATES, { audit: 40 }), "Lift");
  const firsts = [...card.matchAll(/Before:\n\n- (.*)/g)].map(([, fact]) => fact);
  expect(firsts).toEqual(Array(3).fill(expect.stringMatching(/^\*\*.*(paid|guest).*\*\*$/)));
  expect(card.split(/\*\*\d+ other fact/)[0]).not.toContain("rung");
  expect(card).not.toMatch(JARGON);
});

test("a contradiction by one answer has a before, an after and the assumption that it breaks", async () => {
  const sweeping = LAMPS.replace(":effect (not (lit ?l))", ":effect (forall (?m - lamp) (not (lit ?m)))");
  expect(cardOf(await learned(sweeping, { audit: 30 }), "Dim")).toMatch(
    /\*\*Before\*\*\n\n- \*\*(\S+) is lit.*\*\*After\*\*\n\n- \*\*\1 is not lit.*breaks one assumption: “.*only on the objects/s,
  );
});

test("never shows a step that left the fact alone, and a pair shares its objects where it can", async () => {
  // With few objects, the audit has made each of them succeed.
  const problem = "(define (problem p) (:domain lamps) (:objects a b c - lamp x - box) (:init) (:goal (and)))";
  const out = await learned(LAMPS, { audit: 20, problems: [scratch("p.pddl", problem)], newObjects: false });
  const document = await documentOf(out);
  const never = statementsOf(document, "limits").find(({ text }) => text.includes("wired"));
  expect(JSON.stringify(never.evidence)).toMatch(/Light: query \d+ step \d+.*Before and after, \S+ is wired/);
  const [failed, worked] = statementsOf(document, "capabilities")[0].evidence[0].panels;
  expect(worked.blocks[0]).toEqual(failed.blocks[0]);
});

test("what makes no difference from the agent's start does not make a report incomplete", async () => {
  const top = firstScreen(await learned("miconic", { start: "reachable" }));
  expect(top).toContain("Proved from this start");
  expect(top).not.toMatch(/incomplete/i);
});

test("drift leads with what is newly possible, counts a reversal once, and names the old model", async () => {
  const [oldModel, out] = [await learned(LAMPS), scratch("out")];
  const today = LAMPS.replace("(and (wired ?l) (not", "(and (not (wired ?l)) (not").replace(
    ":precondition (lit ?l) :effect (sealed",
    ":effect (sealed",
  );
  await drift({ oldModel, agent: { pddl: scratch("today.pddl", today) }, audit: 0, out });
  expect(firstScreen(out)).toMatch(
    /in 2 ways\.\n\n- “Seal” now works even when the lamp is not lit.*\n- “Light” now works only when the lamp is not wired\. It used to need the opposite/,
  );
  expect(firstScreen(out)).toMatch(/The old model is “.*out”, learned on \d{4}-.*compared with it on \d{4}-/);
  expect(
    pageOf(out)
      .match(/^## .*/gm)
      .slice(0, 2),
  ).toEqual(["## What changed", "## The agent today"]);
});

test("track says how sure a change is, and counts the plans that failed", async () => {
  const problem = scratch(
    "p.pddl",
    "(define (problem p) (:domain lamps) (:objects a - lamp) (:init (wired a)) (:goal (lit a)))",
  );
  const plan = (valid: boolean, ...names: string[]) => ({
    type: "plan",
    plan: names.map((name) => [name, "a"]),
    valid,
  });
  const observations = [plan(false, "light", "light"), ...Array(8).fill(plan(true, "dim"))];
  const out = scratch("out");
  await track({ model: scratch("lamps.pddl", LAMPS), problem, observations, particles: 128, workers: 1, out });
  expect(firstScreen(out)).toMatch(/“Dim” now works even when the lamp is not lit\. (Over )?\d+% sure/);
  expect(pageOf(out)).toMatch(/\*\*1\*\* plan that failed.*1 longer plan with it that failed/s);
  expect(pageOf(out)).not.toMatch(/\*\*(Likely|Carried over)\*\* means/);
});

test("discovery says how a result differed from the target", async () => {
  const agent = lamps();
  const reach = ({ from, to }) => {
    const answer = agent.reach({ from, to });
    const [[, lamp] = []] = to.filter(([name]) => name === "lit");
    return answer.reached || !lamp ? answer : { reached: false, trace: [from, [...to, ["wired", lamp]]] };
  };
  const page = pageOf(await discovered({ ...agent, reach }));
  expect(page).toMatch(/Ended differently.*is lit, but the result differed from the target in this: . is wired/s);
});
