import type { Step } from "../../../core/atom.js";
import { type Random, shuffled } from "../../../core/random.js";
import { signOf } from "../../../lifted/candidates.js";
import type { VisitedState } from "../../strategy/visited-states.js";
import { InformativeSearch } from "./informative-search.js";
import { type CompiledSchema, type Knowledge, moveOf, stepOf } from "./knowledge.js";
import { Matcher } from "./matcher.js";
import { pathTo } from "./successors.js";

const WALK_LENGTH = 20;
const EFFORT = 20_000;
/** For each action, at most this many failures with several suspects count as one target each. */
const VAGUE_ATTACKS = 3;

/** A random walk of steps that must succeed, and then one that lacks as little as it can and must fail. */
export function auditWalk(
  knowledge: Knowledge,
  starts: readonly VisitedState[],
  maxSteps: number,
  random: Random,
): { place: VisitedState; plan: Step[] } {
  const search = new InformativeSearch(knowledge, starts, { queryCost: 1, wanted: 1, idling: true }, random);
  const end = search.walk(Math.min(WALK_LENGTH, maxSteps - 1) || Number(random() < 0.5));
  const { place } = end;
  const plan = pathTo(end).map(stepOf);
  place.instance.load(end.state);
  const attacks = knowledge.schemasIn(place.instance).flatMap((schema) => {
    const { proved, clauses } = schema.matcher.binder.space.preconditions;
    const vague = clauses.slice(0, VAGUE_ATTACKS).map(() => () => nearMiss(schema, random));
    return [...proved.map((literal) => () => lacking(schema, literal, random)), ...vague];
  });
  for (const attack of plan.length < maxSteps ? shuffled(random, attacks) : []) {
    const step = attack();
    if (step) return { place, plan: [...plan, step] };
  }
  return { place, plan };
}

function lacking(schema: CompiledSchema, literal: number, random: Random): Step | undefined {
  const { binder } = schema.matcher;
  const hazards = Float64Array.from(binder.space.preconditions.status, (_, other) =>
    binder.space.mayRequire(other) ? Infinity : 0,
  );
  // With the literal reversed, a step that has no hazard lacks it and nothing else.
  [hazards[literal], hazards[literal ^ 1]] = [0, Infinity];
  let step: Step | undefined;
  const visit = (): void => {
    step ??= stepOf(moveOf(schema));
  };
  new Matcher(binder, hazards, []).search({ ceiling: 0, visit }, EFFORT, Math.floor(1000 * random()));
  return step;
}

/** The step that lacks the fewest atoms that may be required, and at least one. */
function nearMiss(schema: CompiledSchema, random: Random): Step | undefined {
  const { binder } = schema.matcher;
  const hazards = Float64Array.from(binder.space.preconditions.status, (_, literal) =>
    binder.space.mayRequire(literal) ? (signOf(literal) + 0.01) * (1 + random()) : 0,
  );
  let step: Step | undefined;
  const visitor = {
    ceiling: Number.MAX_VALUE,
    visit(hazard: number): void {
      if (hazard > 0) [step, visitor.ceiling] = [stepOf(moveOf(schema)), hazard];
    },
  };
  new Matcher(binder, hazards, []).search(visitor, EFFORT, Math.floor(1000 * random()));
  return step;
}
