/** The file of learned skills. It is a stored format: add to it, and change nothing. */
import { z } from "zod";
import { isRecord } from "../core/json.js";
import { count, literal, strings, type Written } from "./fields.js";

export const SKILLS_FORMAT = 1;

const numbers = z.array(z.number());

/** An output is its bias plus its row of `weights` times the inputs. */
const layer = z.object({ weights: z.array(numbers), biases: numbers });

/** Column `i` is standardised as `(value - means[i]) / deviations[i]`. One that never varied has deviation 0, and reads as 0. */
const scaling = z.object({ means: numbers, deviations: numbers });

/** A perceptron on standardised inputs, with a ReLU after each layer but the last. */
const network = z.object({ inputs: scaling, layers: z.array(layer).min(1) });

const policy = z.object({ network, actions: scaling });

/**
 * The network gives the means and then the log deviations of independent normal variables. `subgoal` maps the
 * standardised features, followed by a draw of those variables, to the change that is wanted in each feature.
 */
const sampler = z.object({ network, subgoal: layer });

export const operator = z.object({
  name: z.string(),
  parameters: z.array(z.object({ name: z.string(), type: z.string() })),
  precondition: z.array(literal),
  effect: z.array(literal),
});

const skill = z.object({
  operator,
  /** How many segments it was learned from. */
  segments: count,
  /** The most actions that its policy may take for one step. */
  horizon: count,
  policy,
  /** Missing if the skills were learned without subgoals. */
  sampler: sampler.optional(),
});

/** The environment as it was when the skills were learned. */
const signature = z.object({
  name: z.string(),
  types: z.record(z.string(), strings),
  actions: strings,
  predicates: z.record(z.string(), strings),
});

export const skillsFile = z.object({
  format: z.literal(SKILLS_FORMAT),
  environment: signature,
  seed: z.int(),
  demonstrations: count,
  /** Segments that no skill was learned from, since their kind was rare or they changed too much. */
  unusedSegments: count,
  skills: z.array(skill).min(1),
});

/** Whether it is meant as a file of skills, sound or not. Other files, such as an assessment, have `skills` too. */
export function holdsSkills(value: unknown): boolean {
  return isRecord(value) && "format" in value && "environment" in value && "skills" in value;
}

export interface Layer extends Written<typeof layer> {}
export interface Scaling extends Written<typeof scaling> {}
export interface Network extends Written<typeof network> {}
export interface Policy extends Written<typeof policy> {}
export interface Sampler extends Written<typeof sampler> {}
export interface Operator extends Written<typeof operator> {}
export interface Skill extends Written<typeof skill> {}
export interface EnvironmentSignature extends Written<typeof signature> {}
export interface Skills extends Written<typeof skillsFile> {}
