/** Learning neuro-symbolic skills, after Silver, Athalye, Tenenbaum, Lozano-Pérez and Kaelbling (CoRL 2022). */
import { InputError } from "../../core/errors.js";
import { SKILLS_FORMAT, type Skill, type Skills } from "../../formats/skills.js";
import type { Demonstration } from "../environment.js";
import type { Trainer } from "../networks/job.js";
import { learnPolicy } from "../policy.js";
import { learnSampler } from "../sampler.js";
import type { Simulator } from "../simulator.js";
import { learnOperators, type SkillData } from "./operators.js";
import { segmentsOf } from "./segments.js";

export interface LearnerSettings {
  readonly seed: number;
  readonly subgoals: boolean;
  readonly updates: number;
  readonly width: number;
  /** What messages call the demonstrations. */
  readonly source: string;
}

/** A policy may take this many times the actions of its longest segment. */
const SLACK = 1.5;
/** A sampler has a row for each segment where a policy has one for each action, and least squares has done much of its work. */
const SAMPLER_SHARE = 0.2;

export async function learn(
  simulator: Simulator,
  demonstrations: readonly Demonstration[],
  { seed, subgoals, updates, width, source }: LearnerSettings,
  train: Trainer,
): Promise<Skills> {
  const segments = demonstrations.flatMap((one) => segmentsOf(simulator, one));
  if (segments.length === 0)
    throw new InputError(
      `${source}: no action changes a predicate of ${simulator.source}, so there is no skill to learn`,
    );
  const data = learnOperators(simulator.vocabulary, segments);
  if (data.length === 0)
    throw new InputError(`${source}: every step changes the predicates of too many objects at once`);

  async function skillOf({ operator, members }: SkillData): Promise<Skill> {
    const trajectories = members.map(({ segment: { objects, states, actions }, args }) => ({
      features: states.map((state) => simulator.features(state, objects, args)),
      actions,
    }));
    if (trajectories[0].features[0].length === 0)
      throw new InputError(
        `${source}: the step ${operator.name} involves no object with features that a policy could see`,
      );
    const settings = { hidden: [width, width], updates, seed: `${seed} ${operator.name}` };
    const [policy, sampler] = await Promise.all([
      learnPolicy(trajectories, subgoals, settings, train),
      subgoals
        ? learnSampler(trajectories, { ...settings, updates: Math.ceil(SAMPLER_SHARE * updates) }, train)
        : undefined,
    ]);
    const longest = trajectories.reduce((most, { actions }) => Math.max(most, actions.length), 0);
    return { operator, segments: members.length, horizon: Math.ceil(SLACK * longest), policy, sampler };
  }

  const skills = await Promise.all(data.map(skillOf));
  return {
    format: SKILLS_FORMAT,
    environment: simulator.signature,
    seed,
    demonstrations: demonstrations.length,
    unusedSegments: skills.reduce((left, skill) => left - skill.segments, segments.length),
    skills,
  };
}
