import { expect, test } from "vitest";
import { rounds } from "../../../benchmarks/track/stream.js";
import { trial } from "../../../benchmarks/track/trial.js";
import { periodOf } from "../../../src/assess/track/history.js";
import { Questioner } from "../../../src/assess/track/questions/questioner.js";
import { bundledTask, featureOf, steps, trackerOf } from "./support.js";

const task = bundledTask("gripper");
const feature = (text: string) => featureOf(task.features, text);
const valid = (...texts: string[]) => ({ type: "plan", plan: steps(...texts), valid: true }) as const;
const USUAL = valid("grab left red hall", "go hall kitchen", "release left red kitchen");
const FROM_AFAR = valid("grab left blue kitchen");

test("the tutorial's experiment ends with small errors, even if some answers are wrong", async () => {
  const { errors } = await trial(task, rounds(task, 1), { particles: 128, questions: 1, wrong: 0.05 });
  expect(errors.reduce((sum, error) => sum + error) / errors.length).toBeLessThan(0.02);
});

test("a long stream without questions raises no alert, and wears nothing away", async () => {
  const tracker = await trackerOf(task);
  for (let count = 0; count < 3000; count++) await tracker.take(USUAL);
  expect(tracker.history.changes).toEqual([]);
  expect(tracker.filter.mostProbable()).toEqual(task.features.given);
  expect(tracker.history.periods.length).toBeLessThanOrEqual(240);
});

test("one odd plan is noise, and several are a change, which is dated", async () => {
  const tracker = await trackerOf(task);
  const changed = feature("grab precondition (robot-in ?room)");
  for (const event of [USUAL, FROM_AFAR, USUAL, { type: "answer", feature: changed, holds: true } as const, USUAL])
    expect(await tracker.take(event)).toEqual([]);
  for (let count = 0; count < 3; count++) await tracker.take(FROM_AFAR);
  expect(tracker.history.changes).toMatchObject([
    { literal: "(robot-in ?room)", change: "removed", after: 4, since: 6 },
  ]);
  expect(tracker.validity(FROM_AFAR.plan)).toBeGreaterThan(0.95);
});

test("changes that explain a plan only together are found without questions", async () => {
  const tracker = await trackerOf(task);
  for (let count = 0; count < 8; count++) await tracker.take(valid("grab left blue playroom"));
  expect(tracker.history.changes.map(({ literal }) => literal)).toEqual(["(robot-in ?room)", "(lies-in ?ball ?room)"]);
});

test("a change in one action leaves what is believed of the others", async () => {
  const [quiet, changing] = [await trackerOf(task, { particles: 1024 }), await trackerOf(task, { particles: 1024 })];
  for (const tracker of [quiet, changing]) {
    for (let count = 0; count < 2; count++) await tracker.take(valid("go hall kitchen", "go hall playroom"));
    for (let count = 0; count < 5; count++)
      await tracker.take(tracker === quiet ? valid("grab left red hall") : FROM_AFAR);
  }
  expect(changing.history.changes).toMatchObject([{ capability: "grab" }]);
  const doubts = task.features.actions.get("go")?.features ?? [];
  expect(doubts.filter((one) => Math.abs(quiet.filter.probability(one) - 0.5) < 0.35).length).toBeGreaterThan(1);
  for (const one of doubts)
    expect(Math.abs(changing.filter.probability(one) - quiet.filter.probability(one))).toBeLessThan(0.08);
});

test("the most probable model keeps one of three rival explanations", async () => {
  const tracker = await trackerOf(task, { particles: 4096 });
  for (let count = 0; count < 5; count++) await tracker.take(valid("go hall kitchen", "go hall playroom"));
  const best = tracker.filter.mostProbable();
  expect(task.features.all.filter((one) => best[one] !== task.features.given[one])).toHaveLength(1);
});

test("a change with rival explanations is announced once, and again when it is settled", async () => {
  const tracker = await trackerOf(task, { particles: 1024 });
  for (let count = 0; count < 30; count++) await tracker.take(valid("go hall kitchen", "go hall playroom"));
  expect(tracker.history.changes).toMatchObject([{ capability: "go", since: 1, rivals: expect.any(Array) }]);
  for (let count = 0; count < 3; count++) await tracker.take(valid("go kitchen hall"));
  expect(tracker.history.changes).toMatchObject([{ part: "precondition", literal: "(robot-in ?from)", since: 1 }]);
  expect([tracker.history.changes[0].rivals, tracker.counts.changes]).toEqual([undefined, 1]);
});

test("questions wait for doubt, go to a surprise, and rest after don't know", async () => {
  const tracker = await trackerOf(task);
  const questioner = new Questioner(tracker);
  await tracker.take(USUAL);
  expect([questioner.feature(), questioner.probe(true)]).toEqual([undefined, undefined]);
  await tracker.take(FROM_AFAR);
  const suspect = feature("grab precondition (robot-in ?room)");
  expect(questioner.feature()).toBe(suspect);
  await tracker.take({ type: "told", feature: suspect, holds: null });
  await tracker.take(USUAL);
  expect(questioner.feature()).not.toBe(suspect);
});

test.each(["repair", "v"] as const)("%s finds by probing a precondition that no plan reveals", async (proposal) => {
  const tracker = await trackerOf(task, { proposal });
  const questioner = new Questioner(tracker);
  const truth = task.features.given.with(feature("release precondition (not (lies-in ?ball ?room))"), 1);
  for (let count = 0; count < 150; count++) {
    await tracker.take(USUAL);
    const asked = questioner.feature();
    if (asked !== undefined) await tracker.take({ type: "told", feature: asked, holds: truth[asked] === 1 });
  }
  expect(tracker.filter.mostProbable()).toEqual(truth);
  expect(tracker.history.changes).toHaveLength(1);
});

test("merged periods keep every count", () => {
  const history = { span: 1, periods: [], changes: [] };
  for (let now = 1; now <= 5000; now++) periodOf(history, now).surprises++;
  expect(history.periods.reduce((sum, { surprises }) => sum + surprises, 0)).toBe(5000);
  expect(history.periods.map(({ end }) => end).slice(-2)).toEqual([4992, 5000]);
});
