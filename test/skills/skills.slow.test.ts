import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import buttons from "../../simulators/buttons/environment.js";
import cover from "../../simulators/cover/environment.js";
import { learnSkills, makeDemonstrations, makeTasks, solveTasks } from "../../src/commands/skills/index.js";
import { seeded } from "../../src/core/random.js";
import { discover } from "../../src/index.js";
import { assay, assessmentIn, journalIn, root, scratch, shell, textOf } from "../support/cli.js";
import { RAIL, RAIL_SKILLS, rail, railTask } from "./support.js";

const SMALL = { width: 12, updates: 400 };

/** Replays the actions, and so does not take the solver's word. */
async function solvedBy(environment, options): Promise<number> {
  const tasks = await makeTasks({ environment, count: 8 });
  const solutions = await solveTasks({ environment, tasks, ...options });
  const reached = tasks.map(({ objects, state, goal }, at) => {
    const end = solutions[at].actions.reduce(
      (now, action) => environment.step(now, action, objects),
      structuredClone(state),
    );
    return goal.every(([name, ...args]) => environment.predicates[name].holds(end, ...args));
  });
  expect(solutions.map(({ status }) => status === "solved")).toEqual(reached);
  return reached.filter(Boolean).length;
}

test("skills depend on the seed and not on the workers, and solve larger tasks than were shown", async () => {
  const options = {
    environment: rail,
    demonstrations: await makeDemonstrations({ environment: rail, count: 60 }),
    ...SMALL,
  };
  const shares: number[] = [];
  const skills = await learnSkills({ ...options, workers: 1, onProgress: ({ trained }) => shares.push(trained) });
  expect(await learnSkills({ ...options, workers: 2 })).toEqual(skills);
  expect(shares.at(-1)).toBeGreaterThan(0.5);
  expect(await solvedBy(rail, { skills })).toBe(8);
  const plain = await learnSkills({ ...options, subgoals: false, seed: 1 });
  expect(plain.skills[0].sampler).toBeUndefined();
  expect(await solvedBy(rail, { skills: plain })).toBeGreaterThan(4);
});

test("training stops at a signal, and one demonstration is enough to train on", async () => {
  const options = { environment: rail, demonstrations: await makeDemonstrations({ environment: rail, count: 1 }) };
  const controller = new AbortController();
  const onProgress = () => controller.abort(new Error("enough"));
  await expect(learnSkills({ ...options, updates: 1e7, signal: controller.signal, onProgress })).rejects.toThrow(
    "enough",
  );
  const skills = await learnSkills({ ...options, updates: 20 });
  expect(await solveTasks({ environment: rail, skills, tasks: [railTask()] })).toHaveLength(1);
});

test.each([
  { environment: cover, without: { samples: 1 } },
  { environment: buttons, without: { plans: 1 } },
])("the bundled skills solve $environment.name, but not with $without", async ({ environment, without }) => {
  const skills = join(root, "simulators", environment.name, "skills.json");
  expect(await solvedBy(environment, { skills })).toBeGreaterThanOrEqual(7);
  expect(await solvedBy(environment, { skills, ...without })).toBeLessThanOrEqual(5);
});

test("the commands take a user's own module, and exit with 1 for a task that is not solved", async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "rail.ts"), textOf(RAIL));
  const { code, stdout } = await shell(
    `assay skills demonstrate rail.ts --count 60 > shown.jsonl
     assay skills learn rail.ts shown.jsonl --width 12 --updates 400
     assay skills tasks rail.ts --count 3 > tasks.jsonl
     assay skills solve rail.ts tasks.jsonl --skills skills.json`,
    { cwd },
  );
  expect(code).toBe(0);
  expect(stdout).toMatch(/learned 1 skill from 60 demonstrations.*\(visited \?dock\).*Solved 3 of 3 tasks/s);

  const far = { ...railTask(), state: { cart: { x: 0 }, a: { x: 50, visited: 0 } } };
  writeFileSync(join(cwd, "far.jsonl"), JSON.stringify(far));
  const failed = await assay("skills solve rail.ts far.jsonl --skills skills.json --json".split(" "), { cwd });
  expect([failed.code, JSON.parse(failed.stdout).status]).toEqual([1, "failed"]);
});

test("discover finds picking and placing in Cover, how often they work, and what the agent does not foresee", async () => {
  const out = join(scratch(), "out");
  expect(await assay(["discover", "cover", "--out", out])).toMatchObject({ code: 0, stderr: "" });
  const { capabilities, skills } = assessmentIn(out);
  const effectsOf = ({ claims }) => claims.flatMap((one) => (one.part === "effect" && one.holds ? one.literal : []));
  const having = (...effects: string[]) => capabilities.find((one) => `${effectsOf(one).sort()}` === `${effects}`);
  const pick = having("(holding ?block)", "(not (hand-empty))");
  const place = having("(covers ?block ?target)", "(hand-empty)", "(not (holding ?block))");
  expect(pick.trials.taken / pick.trials.asked).toBeGreaterThan(0.9);

  const placings = journalIn(out).filter(({ params: { from, to }, result: answer }) => {
    const count = (atoms, predicate: string) => atoms.filter(([name]) => name === predicate).length;
    return (
      answer &&
      from &&
      count(from, "holding") === 1 &&
      count(to, "holding") === 0 &&
      count(to, "covers") > count(from, "covers")
    );
  });
  const taken = placings.filter(({ result }) => result.reached && result.trace.length === 2).length;
  expect(place.trials).toEqual({ asked: placings.length, taken });
  expect(taken).toBeLessThan(placings.length);

  expect(skills.beliefs.flatMap((belief) => belief.capabilities)).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ extraEffects: ["(not (covers ?block ?target))"] }),
      expect.objectContaining({ missingEffects: ["(covers ?block ?target)"] }),
    ]),
  );
  const report = textOf(out, "report.html");
  expect(report).toContain(`${taken} of ${placings.length} times`);
  const saturation = textOf(out, "report.md").split("## Is that all?")[1].split("\n## ")[0];
  expect(saturation).toMatch(/set a target, and not in a demonstration: .*Make block not covers target/);
  expect(saturation.match(/^\| \d+ /gm)).toEqual(["| 1 "]);
  expect(report.match(/role="img" aria-label="After step/g)).toHaveLength(skills.task.steps.length);
  expect(textOf(out, "model.pddl")).toContain("discovered=true risk=chance");
});

test("a run on skills that is resumed asks what an unbroken one does", async () => {
  const options = { vocabulary: RAIL, skills: RAIL_SKILLS, patience: 3, trials: 8 };
  const [whole, parts] = [join(scratch(), "whole"), join(scratch(), "parts")];
  const { capabilities } = await discover({ ...options, out: whole });
  expect(await discover({ ...options, out: parts, budget: 8 })).toMatchObject({ ending: "budget" });
  expect(await discover({ ...options, out: parts, resume: true })).toMatchObject({ ending: "done", capabilities });
});

test("under --trials, misses by chance prove no precondition and split no capability", async () => {
  const vocabulary = join(scratch(), "lamps.pddl");
  writeFileSync(vocabulary, "(define (domain lamps) (:predicates (lit ?l) (dusty ?l)))");
  const names = ["a", "b", "c", "d", "e"];
  const agent = {
    // It only ever shows dusty lamps being lit, but lights any, seven times in ten.
    demonstrate({ seed }) {
      const random = seeded(seed);
      const dusty = names.filter(() => random() < 0.6);
      const state = (count: number) => [
        ...dusty.map((one) => ["dusty", one]),
        ...dusty.slice(0, count).map((one) => ["lit", one]),
      ];
      return { objects: Object.fromEntries(names.map((one) => [one, "object"])), trace: [0, 1, 2, 3].map(state) };
    },
    reach({ from, to }) {
      const added = to.filter((atom) => !from.some((other) => `${other}` === `${atom}`));
      const reached =
        to.length === from.length + 1 && added.length === 1 && added[0][0] === "lit" && seeded(`${from} ${to}`)() < 0.7;
      return { reached, trace: reached ? [from, to] : [from] };
    },
  };
  for (const seed of [0, 1, 2, 3]) {
    const { status, capabilities, safeModel } = await discover({ vocabulary, agent, trials: 60, seed });
    expect([status, capabilities.length]).toEqual(["partial", 1]);
    const [{ claims, trials }] = capabilities;
    expect(claims.filter((one) => one.part === "precondition" && one.holds && one.status === "proved")).toEqual([]);
    expect(claims.find((one) => one.part === "precondition" && one.literal.startsWith("(dusty"))?.holds).toBe(false);
    expect(trials.asked).toBeGreaterThanOrEqual(60);
    expect(trials.taken / trials.asked).toBeCloseTo(0.7, 0.5);
    expect(safeModel).not.toContain(":action");
  }
});
