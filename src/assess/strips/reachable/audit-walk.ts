import type { Step } from "../../../core/atom.js";
import { type Random, shuffled } from "../../../core/random.js";
import type { VersionSpace } from "../../../evidence/strips/version-space.js";
import { signOf } from "../../../lifted/candidates.js";
import type { Binding } from "../../../lifted/problem-instance.js";
import type { State } from "../../../lifted/state.js";
import type { VisitedState } from "../../strategy/visited-states.js";
import { HazardSearch, type Visitor } from "./hazard-search.js";
import { InformativeSearch } from "./informative-search.js";
import { atomsOf, type CompiledSchema, type Knowledge, stepOf } from "./knowledge.js";
import { pathTo } from "./successors.js";

const WALK_LENGTH = 20;
const EFFORT = 20_000;
/** For each action, at most this many failures with several suspects count as one target each. */
const VAGUE_ATTACKS = 3;

/** A random walk of steps that must succeed, and then one that lacks as little as it can and must fail. */
export function auditWalk(
  knowledge: Knowledge,
  starts: readonly VisitedState[],
  endsAt: (state: State) => boolean,
  maxSteps: number,
  random: Random,
): { place: VisitedState; plan: Step[] } {
  const search = new InformativeSearch(knowledge, starts, { queryCost: 1, wanted: 1, idling: true, endsAt }, random);
  const end = search.walk(Math.min(WALK_LENGTH, maxSteps - 1) || Number(random() < 0.5));
  const { place, state } = end;
  const plan = pathTo(end).map(stepOf);
  const attacks = knowledge.schemasIn(state.instance).flatMap((schema) => {
    const { proved, clauses } = schema.space.preconditions;
    const vague = clauses.slice(0, VAGUE_ATTACKS).map(() => () => nearMiss(schema, state, random));
    return [...proved.map((literal) => () => lacking(schema, state, literal, random)), ...vague];
  });
  for (const attack of plan.length < maxSteps && !endsAt(state) ? shuffled(random, attacks) : []) {
    const step = attack();
    if (step) return { place, plan: [...plan, step] };
  }
  return { place, plan };
}

function lacking(schema: CompiledSchema, state: State, literal: number, random: Random): Step | undefined {
  const { space } = schema;
  const hazards = Float64Array.from(space.preconditions.status, (_, other) => (space.mayRequire(other) ? Infinity : 0));
  // With the literal reversed, a step that has no hazard lacks it and nothing else.
  [hazards[literal], hazards[literal ^ 1]] = [0, Infinity];
  let step: Step | undefined;
  const visit = (args: Binding): void => {
    step ??= stepOf({ schema, args });
  };
  searchWith(space, hazards, state, { ceiling: 0, visit }, random);
  return step;
}

/** The step that lacks the fewest atoms that may be required, and at least one. */
function nearMiss(schema: CompiledSchema, state: State, random: Random): Step | undefined {
  const { space } = schema;
  const hazards = Float64Array.from(space.preconditions.status, (_, literal) =>
    space.mayRequire(literal) ? (signOf(literal) + 0.01) * (1 + random()) : 0,
  );
  let step: Step | undefined;
  const visitor = {
    ceiling: Number.MAX_VALUE,
    visit(args: Binding, hazard: number): void {
      if (hazard > 0) [step, visitor.ceiling] = [stepOf({ schema, args }), hazard];
    },
  };
  searchWith(space, hazards, state, visitor, random);
  return step;
}

function searchWith(space: VersionSpace, hazards: Float64Array, state: State, visitor: Visitor, random: Random): void {
  const search = new HazardSearch(atomsOf(space), space.action.parameters, state.instance, hazards, []);
  search.run(state, visitor, EFFORT, Math.floor(1000 * random()));
}
