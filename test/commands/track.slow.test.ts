import { appendFileSync, cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Refusal } from "../../src/agents/agent.js";
import { simulatedAgent } from "../../src/agents/simulated.js";
import { track } from "../../src/commands/track.js";
import { diffModels } from "../../src/core/diff.js";
import { modelOf } from "../../src/core/model.js";
import { vocabularyOf } from "../../src/core/vocabulary.js";
import { readDomain, writeVocabulary } from "../../src/pddl/index.js";
import { steps } from "../assess/track/support.js";
import { assessmentIn, linesOf, root, scratch, textOf } from "../support/cli.js";

const EXAMPLE = join(root, "examples/track/observations.jsonl");
const GRIPPER = textOf(root, "domains/gripper/domain.pddl");
const base = { model: "gripper", problem: "gripper", particles: 128 };
const read = (text: string) => readDomain({ name: "domain", text });
const differences = (one: string, other: string) =>
  diffModels(modelOf(read(one), ""), modelOf(read(other), "")).changes;
const usual = (length: number) => Array.from({ length }, () => ({ type: "plan", plan: steps("go hall kitchen") }));
const PICKY = GRIPPER.replace(
  "(holds ?hand ?ball))\n    :effect",
  "(holds ?hand ?ball) (not (empty ?hand)))\n    :effect",
);
const SLOPPY = GRIPPER.replace("(not (empty ?hand))))", "))").replace(":precondition (robot-in ?from)", "");

test("the example gives its alerts, a report, and no proof", async () => {
  const [out, alerts, checks] = [scratch(), [], []];
  const callbacks = { onAlert: (one) => alerts.push(one), onCheck: (one) => checks.push(one) };
  const plans = [join(root, "domains/gripper/plan.txt")];
  const tracking = await track({ ...base, ...callbacks, observations: EXAMPLE, out, plans });
  expect(alerts).toMatchObject([
    { capability: "grab", literal: "(robot-in ?room)", change: "removed", after: 4, since: 5, edited: false },
    { capability: "go", literal: "(not (= ?from ?to))", change: "added", edited: true },
  ]);
  expect(alerts[0].text).toMatch(/now works even when the robot is not in the room/);
  expect(Math.min(checks[0].probability, tracking.plans[0].probability)).toBeGreaterThan(0.9);
  const { status, capabilities } = assessmentIn(out);
  expect(status).toBe("partial");
  expect(new Set(capabilities.flatMap(({ claims }) => claims.map((claim) => claim.status)))).toEqual(
    new Set(["likely", "carried"]),
  );
  expect(read(textOf(out, "model.safe.pddl")).actions).toEqual([]);
  expect(textOf(out, "report.md")).toMatch(/## Timeline[\s\S]*now works even when/);
  expect(textOf(out, "report.html")).toContain("Change detected");
});

test.each([
  ["a new precondition", PICKY, "any"],
  ["two losses", SLOPPY, "any"],
  [
    "a lost precondition from its initial state alone",
    GRIPPER.replace("(lies-in ?ball ?room) (empty", "(empty"),
    "refuses",
  ],
])("an agent's queries find %s", async (_, truth, manner) => {
  const inner = simulatedAgent(read(truth));
  let first = true;
  const execute = (query, context) => {
    if (manner === "refuses" && first) {
      first = false;
      throw new Refusal("no such state");
    }
    return inner.execute(query, context);
  };
  const tracking = await track({ ...base, observations: usual(200), agent: { execute } });
  expect(differences(GRIPPER, truth)).not.toEqual([]);
  expect(differences(tracking.model, truth)).toEqual([]);
  expect(tracking.cost.queries).toBeLessThan(200);
});

test("a bare vocabulary is learned from an agent, without alerts", async () => {
  const model = join(scratch(), "vocabulary.pddl");
  writeFileSync(model, writeVocabulary(vocabularyOf(read(GRIPPER))));
  const agent = simulatedAgent(read(GRIPPER));
  const tracking = await track({ ...base, model, observations: usual(40), agent, questions: 3 });
  expect(differences(tracking.model, GRIPPER)).toEqual([]);
  expect(tracking.changes).toEqual([]);
});

test("a run resumed after a kill among its questions ends with the same belief", async () => {
  const [whole, killed, agent] = [scratch(), scratch(), simulatedAgent(read(PICKY))];
  const options = { ...base, observations: usual(60), agent, questions: 2 };
  let copied = false;
  const onProgress = ({ questions }) => {
    if (questions === 5 && !copied) cpSync(whole, killed, { recursive: true });
    copied ||= questions === 5;
  };
  await track({ ...options, out: whole, onProgress });
  expect(linesOf(killed, "belief.jsonl").length).toBeGreaterThan(5);
  appendFileSync(join(killed, "belief.jsonl"), '{"sum":"torn');
  await track({ ...options, out: killed, resume: true });
  for (const file of ["belief.jsonl", "assessment.json", "queries.jsonl"])
    expect(textOf(killed, file)).toBe(textOf(whole, file));
});

test("resuming refuses another stream, model or setting, and a damaged belief", async () => {
  const out = scratch();
  const again = (more) => track({ ...base, observations: usual(3), out, resume: true, ...more });
  await again({});
  await expect(again({ resume: false })).rejects.toThrow(/holds an earlier run/);
  await expect(again({ observations: EXAMPLE })).rejects.toThrow(/jsonl:2: the stream up to here is not .* --append/);
  await expect(again({ observations: usual(2) })).rejects.toThrow(/has 2 observations, but the belief has seen 3/);
  await expect(again({ particles: 64 })).rejects.toThrow(/--particles 128/);
  await expect(again({ model: "miconic", problem: "miconic" })).rejects.toThrow(/another (vocabulary|model)/);
  expect((await again({ observations: usual(2), append: true })).observations).toBe(5);
  expect((await again({ observations: usual(6), particles: undefined })).observations).toBe(6);
  const saved = textOf(out, "belief.jsonl");
  writeFileSync(join(out, "belief.jsonl"), saved.replace('"events":6', '"events":7'));
  await expect(again({})).rejects.toThrow(/belief.jsonl:1: is damaged/);
  writeFileSync(join(out, "belief.jsonl"), saved.replace('"format":1', '"format":2'));
  await expect(again({})).rejects.toThrow(/upgrade/);
});

test("a bad line is named, and loses nothing before it", async () => {
  const [out, observations] = [scratch(), join(scratch(), "stream.jsonl")];
  const good = JSON.stringify(usual(1)[0]);
  writeFileSync(observations, `\uFEFF${good.toUpperCase()}\r\n\r\n${good}\r\n{"type": "plan"\r\n${good}`);
  await expect(track({ ...base, observations, out })).rejects.toThrow(/stream.jsonl:4:1: .*cut short/);
  expect(assessmentIn(out).observations).toBe(2);
  writeFileSync(observations, [good, good, good].join("\n"));
  expect((await track({ ...base, observations, out, resume: true })).observations).toBe(3);
});

const edit = { type: "edit", capability: "go", part: "effect", literal: "(robot-in ?to)", holds: true };
test.each([
  [{ type: "plna" }, /did you mean plan/],
  [{ type: "plan" }, /"plan" to be a list of steps, but it is missing/],
  [{ type: "plan", plan: [], vaild: false }, /no field "vaild"; did you mean valid/],
  [{ type: "plan", plan: [], valid: "no" }, /"valid" to be true or false/],
  [{ type: "plan", plan: steps("go hall red") }, /expected type room/],
  [{ type: "plan", plan: [], state: steps("robot-in hal") }, /did you mean hall/],
  [{ type: "plan", plan: steps(...Array(10_001).fill("go hall hall")) }, /limit of 10000 steps/],
  [{ type: "transition", action: ["go", "hall", "hall"] }, /"next"/],
  [{ ...edit, literal: "(robot-in ?too)" }, /did you mean \?to/],
  [{ ...edit, literal: "(empty ?to)" }, /does not fit the types/],
  [{ ...edit, holds: undefined }, /"holds"/],
  [[1], /this is a JSON array/],
])("bad line %#", async (line, message) => {
  await expect(track({ ...base, observations: [line] })).rejects.toThrow(message);
});
