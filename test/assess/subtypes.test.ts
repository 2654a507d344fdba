import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { diff, drift, learn, plan } from "../../src/index.js";
import { domainFrom } from "../support/assess.js";
import { scratch } from "../support/cli.js";
import { strictAgent } from "../support/strict-agent.js";
import { subtypeProperties } from "./subtypes-properties.js";

subtypeProperties(2);

const DEPOT = `(define (domain depot) (:types van bike - vehicle)
  (:predicates (fuelled ?v - van) (oiled ?b - bike) (sent ?v - vehicle))
  (:action send :parameters (?v - vehicle) :precondition (fuelled ?v) :effect (and (sent ?v) (not (fuelled ?v)))))`;
const MORNING = `(define (problem morning) (:domain depot) (:objects b1 - bike v1 v2 - van) (:init (fuelled v1))
  (:goal (sent v2)))`;
const POST = `(define (domain post) (:types letter parcel)
  (:predicates (fragile ?p - parcel) (stamped ?l - letter))
  (:action stamp :parameters (?l - letter) :precondition (not (fragile ?l)) :effect (stamped ?l)))`;
const ROUND = `(define (problem round) (:domain post) (:objects bill card - letter box - parcel) (:init (fragile card))
  (:goal (stamped card)))`;

function files(domain: string, problem: string) {
  const folder = scratch();
  mkdirSync(folder, { recursive: true });
  const write = (name: string, text: string) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  const task = { vocabulary: write("domain.pddl", domain), problems: [write("problem.pddl", problem)] };
  return { ...task, out: join(folder, "out"), write };
}

test("a precondition on a subtype is proved, and the model declares its predicate widely enough", async () => {
  const { write, ...task } = files(DEPOT, MORNING);
  const agent = strictAgent(domainFrom(DEPOT));
  const { status, model } = await learn({ ...task, agent });
  expect(status).toBe("exact");
  expect(model).toContain("(fuelled ?v - vehicle) ; Assay reads this as (fuelled ?v - van)");
  expect((await diff({ before: task.vocabulary, after: join(task.out, "model.pddl") })).equal).toBe(true);
  const later = await drift({ oldModel: write("copy.pddl", model), problems: task.problems, agent });
  expect(later.changes).toEqual([]);
});

test("a trace does not lose it, so the safe model has no plan that would fail", async () => {
  const { write, ...task } = files(DEPOT, MORNING);
  const lines = [{ state: [["fuelled", "v1"]] }, { action: ["send", "v1"] }, { state: [["sent", "v1"]] }];
  await learn({ ...task, traces: [write("trace.jsonl", lines.map((line) => JSON.stringify(line)).join("\n"))] });
  const found = await plan({ model: join(task.out, "model.safe.pddl"), problem: task.problems[0] });
  expect(found.status).toBe("not-observed");
});

test("an argument that must be a constant of another type leaves no claim about the subtype open", async () => {
  const text = DEPOT.replace("(:predicates", "(:constants tandem - bike) (:predicates").replace(
    /:precondition.*/,
    ":precondition (= ?v tandem) :effect (sent ?v)))",
  );
  const { write, out, ...task } = files(text, MORNING);
  expect((await learn(task)).status).toBe("exact");
});

test("with no object of a subtype, the claims about it stay open", async () => {
  const text = DEPOT.replace("(fuelled ?v) :effect", "(not (oiled ?v)) :effect");
  const { write, out, ...task } = files(text, MORNING.replace("b1 - bike", ""));
  const { status, safeModel } = await learn({ ...task, newObjects: false });
  expect(status).toBe("partial");
  expect(safeModel).toContain("(not (oiled ?v))");
});

test.each([{ newObjects: true }, { newObjects: false }, { start: "reachable" }])(
  "an ill-typed atom that the problem holds is tested, and no other is sent: %o",
  async (options) => {
    const { write, ...task } = files(POST, ROUND);
    const { capabilities } = await learn({
      ...task,
      ...options,
      agent: strictAgent(domainFrom(POST), ["fragile card"]),
    });
    expect(capabilities[0].claims).toContainEqual(
      expect.objectContaining({ part: "precondition", literal: "(not (fragile ?l))", holds: true, status: "proved" }),
    );
  },
);
