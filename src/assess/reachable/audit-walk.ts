import type { Step } from "../../core/atom.js";
import { type Random, shuffled } from "../../core/random.js";
import { type Knowledge, moveOf, type Skill, stepOf } from "./knowledge.js";
import { Matcher } from "./matcher.js";
import { Scout } from "./scout.js";
import { pathTo } from "./successors.js";
import type { Place } from "./trail.js";

const WALK_LENGTH = 20;
const EFFORT = 20_000;

/** A random walk of steps that must succeed, and then one that lacks a single proved precondition and must fail. */
export function auditWalk(
  knowledge: Knowledge,
  starts: readonly Place[],
  maxSteps: number,
  random: Random,
): { place: Place; plan: Step[] } {
  const scout = new Scout(knowledge, starts, { queryCost: 1, wanted: 1 }, random);
  const end = scout.walk(Math.min(WALK_LENGTH, maxSteps - 1) || Number(random() < 0.5));
  const { place } = end;
  const plan = pathTo(end).map(stepOf);
  place.world.load(end.state);
  const targets = knowledge
    .skillsIn(place.world)
    .flatMap((skill) => skill.matcher.binder.space.preconditions.proved.map((literal) => ({ skill, literal })));
  for (const { skill, literal } of plan.length < maxSteps ? shuffled(random, targets) : []) {
    const step = lacking(skill, literal, random);
    if (step) return { place, plan: [...plan, step] };
  }
  return { place, plan };
}

function lacking(skill: Skill, literal: number, random: Random): Step | undefined {
  const { binder } = skill.matcher;
  const hazards = Float64Array.from(binder.space.preconditions.status, (_, other) =>
    binder.space.mayRequire(other) ? Infinity : 0,
  );
  // With the literal reversed, a step that has no hazard lacks it and nothing else.
  [hazards[literal], hazards[literal ^ 1]] = [0, Infinity];
  let step: Step | undefined;
  const visit = (): void => {
    step ??= stepOf(moveOf(skill));
  };
  new Matcher(binder, hazards, []).search({ ceiling: 0, visit }, EFFORT, Math.floor(1000 * random()));
  return step;
}
