/** Agents just outside the class, which an audit once passed, and what is said of an audit that did not finish. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { simulatedAgent } from "../../src/agents/simulated.js";
import { summary } from "../../src/cli/summary.js";
import { domainOf } from "../../src/core/model.js";
import { learn } from "../../src/index.js";
import { readProblem } from "../../src/pddl/index.js";
import { scratch } from "../agents/support.js";
import { assess, domainFrom } from "../support/assess.js";
import { forSeeds } from "../support/property.js";
import { randomModel } from "../support/random-domain.js";
import { resettable } from "../support/reachable.js";
import { randomStart, reachableOutsider } from "../support/reachable-outsider.js";

const problemText = (objects, init) =>
  `(define (problem p) (:domain d) (:objects ${objects}) (:init ${init}) (:goal (and)))`;

async function explore(domain, problem, { agent = simulatedAgent(domain), ...options } = {}) {
  const reachable = { agent: resettable(agent, [problem]), start: "reachable", problems: [problem] };
  return (await assess(domain, { ...reachable, audit: undefined, ...options })).record;
}

function exploreText(text, objects, init, options = {}) {
  const domain = domainFrom(`(define (domain d) (:requirements :adl) ${text})`);
  return explore(domain, readProblem({ name: "p.pddl", text: problemText(objects, init) }, domain), options);
}

const causes = ({ capabilities }) =>
  Object.fromEntries(
    capabilities.flatMap(({ name, contradiction }) => (contradiction ? [[name, contradiction.cause]] : [])),
  );

async function written(text, objects, init, options) {
  const folder = scratch();
  const [vocabulary, problem, out] = ["d.pddl", "p.pddl", "out"].map((name) => join(folder, name));
  writeFileSync(vocabulary, `(define (domain d) (:requirements :adl) ${text})`);
  writeFileSync(problem, problemText(objects, init));
  const result = await learn({ vocabulary, problems: [problem], out, ...options });
  const [html, markdown] = ["report.html", "report.md"].map((name) => readFileSync(join(out, name), "utf8"));
  return {
    ...result,
    html,
    markdown,
    terminal: await summary(result, out),
    again: { vocabulary, problems: [problem], out },
  };
}

describe.each([0, 1, 2])("from reachable states, with seed %i, the audit tries", (seed) => {
  test("every kind of argument", async () => {
    const text = `(:predicates (taken ?s) (mine ?s))
      (:action book :parameters (?s) :precondition (or (not (taken ?s)) (mine ?s)) :effect (and (taken ?s) (mine ?s)))`;
    const record = await exploreText(text, "s1 s2 s3 s4", "(taken s1) (taken s3) (mine s3)", { seed });
    expect(causes(record)).toEqual({ book: "disjunction" });
  });

  test("an argument that is linked to another through a third", async () => {
    const text = `(:types tool crate bay)
      (:predicates (at ?b - bay) (loose ?t - tool ?b - bay) (in ?t - tool ?c - crate) (stored ?c - crate ?b - bay) (noted ?t - tool))
      (:action drive :parameters (?a ?b - bay) :precondition (at ?a) :effect (and (not (at ?a)) (at ?b)))
      (:action scan :parameters (?t - tool ?b - bay) :effect (noted ?t)
        :precondition (and (at ?b) (or (loose ?t ?b) (exists (?c - crate) (and (in ?t ?c) (stored ?c ?b))))))`;
    const init = "(at b1) (loose saw b1) (loose awl b1) (loose axe b2) (in file box) (stored box b4)";
    const record = await exploreText(text, "saw awl axe file - tool box - crate b1 b2 b3 b4 - bay", init, { seed });
    expect(causes(record)).toEqual({ scan: "other-object" });
  });

  test("an action without arguments in states that only a contradicted one leads to", async () => {
    const record = await exploreText(BOAT, ...RIVER, { seed });
    expect(causes(record)).toEqual({ row: "other-object", fish: "other-object" });
  });
});

const BOAT = `(:predicates (at ?x) (next ?x ?y) (shoal ?x) (fed) (tired))
  (:action row :parameters () :effect (forall (?x ?y) (when (and (at ?x) (next ?x ?y)) (and (not (at ?x)) (at ?y)))))
  (:action fish :parameters () :effect (when (exists (?x) (and (at ?x) (shoal ?x))) (fed)))`;
const RIVER = ["a b c d e", "(at a) (next a b) (next b c) (next c d) (next d e) (shoal e)"];

test.each(["when", "or"])("from reachable states it flags random agents with a `%s`, and no other action", (kind) =>
  forSeeds(4, async (seed) => {
    const { domain, action, problem } = reachableOutsider(seed, kind);
    expect(Object.keys(causes(await explore(domain, problem)))).toEqual([action]);
  }),
);

test("from reachable states it flags no agent of the class", () =>
  forSeeds(4, async (seed) => {
    const domain = domainOf(randomModel(seed));
    const record = await explore(domain, randomStart(domain, seed));
    expect([causes(record), record.cost.refusals]).toEqual([{}, 0]);
  }));

describe("with many actions", () => {
  const flags = Array.from({ length: 7 }, (_, at) => `(f${at} ?x)`);
  const action = (at, effect) =>
    `(:action a${at} :parameters (?x) :precondition (and ${flags.join(" ")}) :effect ${effect})`;
  const text = (last) => `(:predicates ${flags.join(" ")} (p ?x) (q ?x) (r ?x) (s ?x))
    ${Array.from({ length: 20 }, (_, at) => action(at, "(p ?x)")).join("\n")} ${action(20, last)}`;

  test("the default audit gets to each", async () => {
    const domain = domainFrom(`(define (domain d) ${text("(when (and (q ?x) (not (r ?x)) (p ?x)) (s ?x))")})`);
    const { record } = await assess(domain, { audit: undefined });
    expect(causes(record)).toEqual({ a20: "conditional-effect" });
    expect(record.cost.auditQueries).toBeGreaterThanOrEqual(20 * flags.length);
    expect(record.capabilities.slice(0, 20).map(({ audit }) => audit.status)).toEqual(Array(20).fill("complete"));
  });
});

const LAMPS = `(:predicates (on ?x) (wired ?x) (new ?x))
  (:action light :parameters (?x) :precondition (and (wired ?x) (new ?x)) :effect (on ?x))
  (:action wire :parameters (?x) :precondition (new ?x) :effect (wired ?x))`;

describe.each(["any", "reachable"])("starting in %s state", (start) => {
  test.each([
    [1, /audit cut short|not audited/],
    [0, /not audited/],
  ])("an audit of %i says so beside each status, until it is resumed", async (audit, words) => {
    const run = await written(LAMPS, "a b c d", "(new a) (new b) (wired b) (wired c) (on d)", { audit, start });
    const short = run.capabilities.filter((one) => one.audit.status !== "complete").map(({ name }) => name);
    expect(short).toContain("light");
    expect(run.terminal.split("\n").find((line) => line.startsWith("  light"))).toMatch(words);
    expect(run.markdown.split("\n").find((line) => /^\|.*Light/.test(line))).toMatch(words);
    for (const text of [run.html, run.model]) expect(text).toMatch(words);
    const resumed = await learn({ ...run.again, start, resume: true });
    expect(resumed.capabilities.map((one) => one.audit.status)).toEqual(["complete", "complete"]);
    expect(await summary(resumed, "out")).not.toMatch(/cut short|not audited/);
  });
});

test("no `never` rests on an action that was not seen to do anything", async () => {
  const text = BOAT.replace(/\(:action row.*/, "(:action rest :parameters () :effect (tired))");
  const run = await written(text, ...RIVER, { start: "reachable" });
  expect(run.capabilities.map(({ idle }) => idle)).toEqual([undefined, true]);
  for (const shown of [run.terminal, run.html, run.markdown, run.model])
    expect(shown).toContain("not seen to do anything");
  expect(run.markdown).not.toMatch(/agent never/);
  expect(run.markdown).toContain("was not observed to");
});

describe.each([0, 1, 2])("with seed %i, the diagnosis names", (seed) => {
  test("a condition on another object, as with a foreign key that restricts", async () => {
    const text = `(:types shelf jar) (:predicates (up ?s - shelf) (holds ?s - shelf ?j - jar))
      (:action mount :parameters (?s - shelf) :precondition (not (up ?s)) :effect (up ?s))
      (:action remove :parameters (?s - shelf) :effect (not (up ?s))
        :precondition (and (up ?s) (forall (?j - jar) (not (holds ?s ?j)))))`;
    const record = await exploreText(text, "s t u - shelf jam - jar", "(up s) (up t) (holds s jam)", { seed });
    expect(causes(record)).toEqual({ remove: "other-object" });
    expect(record.capabilities[1].contradiction.explanation).toContain("(holds s jam) held when it failed");
  });

  const playing = "(not (exists (?c) (and (at ?c) (goal ?c) (lit ?c))))";
  const game = `(:types cell coin) (:predicates (at ?c - cell) (goal ?c - cell) (lit ?c - cell) (heads ?k - coin))
    (:action jump :parameters (?a ?b - cell) :precondition (and (at ?a) ${playing}) :effect (and (not (at ?a)) (at ?b)))
    (:action turn-up :parameters (?k - coin) :precondition (and (not (heads ?k)) ${playing}) :effect (heads ?k))
    (:action turn-down :parameters (?k - coin) :precondition (and (heads ?k) ${playing}) :effect (not (heads ?k)))`.replaceAll(
    "(?c)",
    "(?c - cell)",
  );

  test("the end of an episode, in a game that has been won", async () => {
    const init = "(at a) (goal b) (lit c) (goal d) (lit d) (heads k)";
    const record = await exploreText(game, "a b c d - cell k l - coin", init, { seed });
    expect(Object.values(causes(record))).toEqual(Array(3).fill("episode-end"));
  });

  test("the end of an episode, although a plain condition explains why the other action fails there", async () => {
    const text = `(:predicates (at ?c) (next ?a ?b) (goal ?c) (coin ?c))
      (:action move :parameters (?a ?b) :precondition (and (at ?a) (next ?a ?b) (not (goal ?a)))
        :effect (and (not (at ?a)) (at ?b)))
      (:action collect :parameters (?a) :effect (not (coin ?a))
        :precondition (and (coin ?a) (not (exists (?c) (and (at ?c) (goal ?c))))))`;
    const init = "(at a) (next a b) (next b a) (next b c) (next c b) (next c d) (next d c) (goal d) (coin b) (coin c)";
    expect(causes(await exploreText(text, "a b c d", init, { seed }))).toEqual({ collect: "episode-end" });
  });
});

describe.each([0, 1, 2])("with seed %i, the audit finds that equal arguments", (seed) => {
  const audited = async (action) => {
    const domain = domainFrom(`(define (domain d) (:requirements :adl) (:constants root)
      (:predicates (in ?x) (near ?x ?y) (paid ?x) (done ?x) (night)) (:action act :parameters (?x ?y) ${action}))`);
    return Object.keys(causes((await assess(domain, { audit: undefined, seed })).record));
  };

  test.each(["(near ?x ?y) (= ?x ?y)", "(paid ?x) (= ?y root)", "(not (night)) (= ?x ?y)"])(
    "stand in for a precondition: (or %s)",
    async (either) => {
      expect(await audited(`:precondition (and (in ?x) (or ${either})) :effect (done ?y)`)).toEqual(["act"]);
    },
  );

  test("are part of an effect's condition", async () => {
    expect(await audited(":precondition (in ?x) :effect (when (and (= ?x ?y) (paid ?x)) (done ?x))")).toEqual(["act"]);
  });
});

test("the diagnosis names the end of an episode that two atoms make, in any state", async () => {
  const playing = "(not (and (left) (right)))";
  const domain = domainFrom(`(define (domain d) (:predicates (left) (right) (lit ?x) (wet ?x))
    (:action light :parameters (?x) :precondition ${playing} :effect (lit ?x))
    (:action water :parameters (?x) :precondition ${playing} :effect (wet ?x)))`);
  const { record } = await assess(domain, { audit: undefined });
  expect(causes(record)).toEqual({ light: "episode-end", water: "episode-end" });
});

test("the diagnosis takes an agent's word that the episode is over", async () => {
  const domain = domainFrom(`(define (domain d) (:predicates (left) (right) (lit ?x))
    (:action light :parameters (?x) :precondition (and (not (lit ?x)) (not (and (left) (right)))) :effect (lit ?x)))`);
  const simulated = simulatedAgent(domain);
  const agent = {
    async execute(query, context) {
      const answer = await simulated.execute(query, context);
      return { ...answer, ended: answer.state.filter(({ length }) => length === 1).length === 2 };
    },
  };
  expect(causes((await assess(domain, { agent, audit: undefined })).record)).toEqual({ light: "episode-end" });
});
