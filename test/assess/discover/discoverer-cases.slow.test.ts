import { expect, test } from "vitest";
import { Refusal } from "../../../src/agents/agent.js";
import { verbFor } from "../../../src/assess/discover/verdict/verbs.js";
import { literalText } from "../../../src/core/atom.js";
import { checkRandom } from "./properties.js";
import { atomsOf, errors, hidden, hiddenText, keyOf, run } from "./support.js";

const faultless = { lacking: 0, invented: 0 };
const needs = (model, name: string): string[] =>
  model.actions
    .find((action) => action.name === name)
    .precondition.map(literalText)
    .sort();

const VAULT = `(:types room key)
  (:predicates (at ?r - room) (door ?a ?b - room) (lies ?k - key ?r - room) (has ?k - key) (fits ?k - key ?r - room) (open ?r - room))
  (:action a :parameters (?a ?b - room) :precondition (and (at ?a) (door ?a ?b) (open ?b)) :effect (and (not (at ?a)) (at ?b)))
  (:action b :parameters (?k - key ?r - room) :precondition (and (at ?r) (lies ?k ?r)) :effect (and (not (lies ?k ?r)) (has ?k)))
  (:action c :parameters (?k - key ?a ?b - room) :precondition (and (at ?a) (door ?a ?b) (has ?k) (fits ?k ?b)) :effect (open ?b))`;
const ROOMS = `(:objects a b c d - room k l - key)
  (:init (at a) (open a) (open b) (lies k a) (lies l b) (fits k c) (fits l d)
    (door a b) (door b a) (door b c) (door c b) (door a d) (door d a) (door c d))`;

test("finds the parameters that only a precondition needs, and leaves out what the rest implies", async () => {
  const agent = hiddenText(VAULT, ROOMS);
  const { model, safeModel, record } = await run(agent, agent.domain);
  expect(model.actions.map(({ name }) => name).sort()).toEqual(["get-key", "move", "open-room"]);
  expect(needs(model, "open-room")).toEqual(["(at ?here)", "(door ?here ?room)", "(fits ?key ?room)", "(has ?key)"]);
  expect(errors(model, agent)).toMatchObject(faultless);
  expect(needs(model, "move")).not.toContain("(not (at ?to))");
  expect(needs(safeModel, "move")).toContain("(not (at ?to))");
  const claims = record.capabilities.flatMap((one) => (one.name === "move" ? one.claims : []));
  expect(claims.find((one) => one.literal === "(not (at ?to))")).toMatchObject({ status: "open", implied: true });
  expect(record).toMatchObject({ status: "partial", ending: "done", discovery: { quietDemonstrations: 20 } });
});

test("splits steps with one effect into a capability for each direction", async () => {
  const step = (name: string, link: string): string =>
    `(:action ${name} :parameters (?a ?b) :precondition (and (at ?a) ${link}) :effect (and (not (at ?a)) (at ?b)))`;
  const cells = [0, 1, 2, 3].flatMap((x) => [0, 1, 2].map((y) => [x, y]));
  const links = cells.flatMap(([x, y]) => [
    x < 3 ? `(left c${x}${y} c${x + 1}${y})` : "",
    y < 2 ? `(above c${x}${y} c${x}${y + 1})` : "",
  ]);
  const agent = hiddenText(
    `(:predicates (at ?a) (left ?a ?b) (above ?a ?b)) ${step("e", "(left ?a ?b)")} ${step("w", "(left ?b ?a)")}
      ${step("s", "(above ?a ?b)")} ${step("n", "(above ?b ?a)")}`,
    `(:objects ${cells.map(([x, y]) => `c${x}${y}`).join(" ")}) (:init (at c11) ${links.join(" ")})`,
  );
  const { model } = await run(agent, agent.domain);
  expect(model.actions.map(({ precondition }) => precondition.length)).toEqual([2, 2, 2, 2]);
  expect(errors(model, agent)).toMatchObject(faultless);
});

test("an effect that sometimes holds already makes no second capability", async () => {
  const agent = hiddenText(
    `(:predicates (aboard ?p) (served ?p))
     (:action a :parameters (?p) :effect (aboard ?p))
     (:action b :parameters (?p) :precondition (aboard ?p) :effect (and (not (aboard ?p)) (served ?p)))`,
    "(:objects p q r) (:init)",
  );
  const { model } = await run(agent, agent.domain);
  expect(model.actions).toHaveLength(2);
  expect(errors(model, agent)).toMatchObject(faultless);
});

test("a refusal proves nothing", async () => {
  const plain = hiddenText(VAULT, ROOMS);
  const reach = (query, context) => {
    if (!plain.next(keyOf(query.from)).includes(keyOf(query.to))) throw new Refusal("no");
    return plain.reach(query, context);
  };
  const { record, model } = await run({ ...plain, reach }, plain.domain);
  const claims = record.capabilities.flatMap((one) => one.claims);
  expect(claims.filter((one) => one.part === "precondition" && one.holds && one.status !== "open")).toEqual([]);
  expect(record.cost.refusals).toBeGreaterThan(0);
  expect(errors(model, plain)).toMatchObject(faultless);
});

test("says where the vocabulary is too coarse, with the two steps", async () => {
  const world = hiddenText(
    `(:predicates (key) (open) (lit)) (:action a :effect (key)) (:action b :precondition (key) :effect (open))
     (:action c :effect (lit))`,
    "(:init)",
  );
  const blind = ({ trace, ...rest }) => ({
    ...rest,
    trace: trace.map((state) => state.filter(([name]) => name !== "key")),
  });
  const agent = {
    demonstrate: (query, context) => blind(world.demonstrate(query, context)),
    reach: (query, context) => blind(world.reach(query, context)),
  };
  const { record, safeModel, exchanges } = await run(agent, world.domain);
  expect(record.status).toBe("contradicted");
  const [{ capability, kind, taken, missed }] = record.discovery.ambiguities;
  expect([capability, kind]).toEqual(["open", "same-state"]);
  expect(keyOf(exchanges[taken.query - 1].answer.trace[taken.step])).toBe(
    keyOf(exchanges[missed.query - 1].query.from),
  );
  expect(safeModel.actions.map(({ name }) => name)).toEqual(["light"]);
});

test("counts the steps that change too much to describe, and stops if no demonstration is given", async () => {
  const names = [..."abcdefghijkl"];
  const { domain } = hiddenText("(:predicates (lit ?x))", "(:init)");
  const idle = hidden(domain, new Map(names.map((name) => [name, "object"])), [""]);
  const trace = [[], atomsOf(names.map((name) => `lit ${name}`).join())];
  const flood = await run(
    { ...idle, demonstrate: () => ({ objects: Object.fromEntries(idle.objects), trace }) },
    domain,
    { patience: 2 },
  );
  expect(flood.record).toMatchObject({ ending: "explore-limit", capabilities: [], discovery: { undescribed: 20 } });
  const mute = await run({ ...idle, demonstrate: () => Promise.reject(new Refusal("no")) }, domain);
  expect(mute.record).toMatchObject({ ending: "refused", cost: { queries: 20, refusals: 20 } });
});

test.each([3, 8, 13, 15, 21])(
  "the model of random hidden domain %i fits every answer, and the domain",
  async (seed) => {
    expect(await checkRandom(seed)).toMatchObject(faultless);
  },
);

test("names take the verb of a participle", () => {
  const words = "defeated escaped served dropped carried opened visited closed sunk filled sampled red feed clear";
  expect(
    words
      .split(" ")
      .map((word) => verbFor(word, true) ?? "-")
      .join(" "),
  ).toBe("defeat escape serve drop carry open visit close sink fill sample - - -");
  expect(["locked", "open", "defeated"].map((word) => verbFor(word, false))).toEqual(["unlock", "close", undefined]);
});

const WALK = `(:action a :parameters (?a ?b) :precondition (and (at ?a) (door ?a ?b)) :effect (and (not (at ?a)) (at ?b)))`;

/** The agent of `world`, which shows no atom of one predicate and keeps those of its start. */
function without(predicate: string, world) {
  const secret = atomsOf(world.reachable(1)[0]).filter(([name]) => name === predicate);
  const blind = ({ trace, ...rest }) => ({
    ...rest,
    trace: trace.map((state) => state.filter(([name]) => name !== predicate)),
  });
  return {
    demonstrate: (query, context) => blind(world.demonstrate(query, context)),
    reach: ({ objects, from, to }, context) =>
      blind(world.reach({ objects, from: [...from, ...secret], to: [...to, ...secret] }, context)),
  };
}

test("blames the vocabulary if a step and a miss differ only in the objects' names", async () => {
  const world = hiddenText(
    `(:predicates (at ?a) (door ?a ?b)) ${WALK}`,
    "(:objects a b c d) (:init (at a) (door a b) (door b c) (door c d) (door d a))",
  );
  const { record } = await run(without("door", world), world.domain);
  expect(record).toMatchObject({ status: "contradicted", discovery: { ambiguities: [{ kind: "same-context" }] } });
});

test("does not blame the vocabulary where the precondition is only past the search's limits", async () => {
  const four = ["?a", "?b", "?c", "?d"];
  const needs = four.flatMap((one, at) => [
    `(lit ${one})`,
    ...four.slice(0, at).map((two) => `(not (= ${one} ${two}))`),
  ]);
  const world = hiddenText(
    `(:predicates (lit ?x) (done))
     (:action a :parameters (?x) :effect (lit ?x))
     (:action b :parameters (?x) :effect (not (lit ?x)))
     (:action c :parameters (${four.join(" ")}) :precondition (and ${needs.join(" ")}) :effect (done))`,
    "(:objects a b c d e) (:init)",
  );
  const { record, safeModel } = await run(world, world.domain);
  expect(record).toMatchObject({ status: "partial", discovery: { ambiguities: [{ capability: "do" }] } });
  expect(record.capabilities.filter(({ contradiction }) => contradiction)).toEqual([]);
  expect(safeModel.actions.map(({ name }) => name)).not.toContain("do");
});

test.each([14, 24])("finds the object of which something must be false, in random hidden domain %i", async (seed) => {
  expect(await checkRandom(seed)).toMatchObject({ ...faultless, unsafe: 0, record: { status: "partial" } });
});

test("a condition on a subtype of a parameter explains a miss", async () => {
  const agent = hiddenText(
    `(:types jar - item) (:predicates (sealed ?j - jar) (washed ?i - item))
     (:action a :parameters (?i - item) :precondition (not (sealed ?i)) :effect (washed ?i))`,
    "(:objects cup - item small large - jar) (:init (sealed large))",
  );
  const { model, safeModel } = await run(agent, agent.domain);
  expect(model.actions).toHaveLength(1);
  for (const one of [model, safeModel]) expect(errors(one, agent)).toMatchObject(faultless);
});
