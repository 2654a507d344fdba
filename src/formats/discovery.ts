/** What `discover` adds to `assessment.json`. It is a stored format: add to it, and change nothing. */
import { z } from "zod";
import type { AssessmentRecord, Capability, Claim } from "./assessment.js";
import { count, literal, strings, tuple, tuples, type Written, word } from "./fields.js";
import { scene } from "./scene.js";
import { operator } from "./skills.js";

/**
 * A step of an exchange in the journal, whose traces repeat no state: step k leads from `trace[k]` to `trace[k + 1]`.
 * With `missed`, it is instead the direct step from `from` to `to` that a `reach` asked for, and `step` is 0.
 */
const citation = z.object({
  query: count,
  step: count,
  /** The capability's arguments in that step. */
  args: strings,
  /** The agent got there in several steps, or not at all. */
  missed: z.enum(["detour", "unreached"]).optional(),
});

const claim = z.object({
  evidence: z.array(citation),
  /**
   * A precondition that was never refuted, but that the others imply in every state seen. `model.safe.pddl`
   * has it; `model.pddl` and the report leave it out. Such a claim is open, and `holds` is false.
   */
  implied: z.literal(true).optional(),
});

const picture = z.object({
  rows: z.array(z.string().max(400)).max(200),
  legend: z.record(z.string(), z.string()),
  places: z.record(z.string(), z.tuple([count, count])).optional(),
});

/** One step that the agent took. */
const example = citation.extend({
  added: tuples,
  deleted: tuples,
  /** Both or neither: only where the agent can draw. */
  before: picture.optional(),
  after: picture.optional(),
});

/**
 * The agent both took a step and did not, and no precondition was found that says when. If the capability is
 * contradicted there is none, and the vocabulary is too coarse. If it is partial, the search may have fallen short.
 */
const ambiguity = z.object({
  capability: z.string(),
  /** `same-state`: the two states are equal. `same-context`: no precondition was found that tells them apart. */
  kind: word<"same-state" | "same-context">(),
  taken: citation,
  missed: citation,
});

const discovery = z.object({
  demonstrations: count,
  /** How many of the last demonstrations in a row showed nothing new. */
  quietDemonstrations: count,
  /** How many `reach` queries there were, and how those ended that were not answered by the direct step. */
  reaches: count,
  detours: count,
  unreached: count,
  /** The steps in all traces that changed something in the vocabulary. */
  transitions: count,
  /** Those of them that no capability describes, since they change too much at once or are of too many kinds. */
  undescribed: count,
  ambiguities: z.array(ambiguity),
});

/** Of the `reach` queries for a step that a capability allows, how many the agent answered with just that step. */
const trials = z.object({ asked: count, taken: count });

/** An operator of the agent's own, and how each capability that is like it differs from it. */
const belief = z.object({
  operator,
  capabilities: z.array(
    z.object({
      name: z.string(),
      /** Those that only the capability has, in its parameters. */
      extraEffects: z.array(literal),
      extraConditions: z.array(literal),
      /** Those of the operator, in its parameters, that did not come about, and that a step was seen without. */
      missingEffects: z.array(literal),
      needlessConditions: z.array(literal),
    }),
  ),
});

const solvedTask = z.object({
  goal: tuples,
  start: scene,
  /** Each with the scene after it. */
  steps: z.array(z.object({ step: tuple, actions: count, trail: z.array(z.tuple([z.number(), z.number()])), scene })),
});

const skills = z.object({ beliefs: z.array(belief), task: solvedTask.optional() });

export const discoveryFields = z.object({
  discovery,
  /** Only for an agent that is made of learned skills. */
  skills: skills.optional(),
  capabilities: z.array(
    z.object({
      /** Never written now: `example.query` says the same. */
      firstSeen: count.optional(),
      example,
      trials: trials.optional(),
      claims: z.array(claim),
      contradiction: z.object({ evidence: z.array(citation) }).optional(),
    }),
  ),
});

export interface Citation extends Written<typeof citation> {}
export interface Example extends Written<typeof example> {}
export interface Ambiguity extends Written<typeof ambiguity> {}
export interface Discovery extends Written<typeof discovery> {}
export interface Belief extends Written<typeof belief> {}
export interface SolvedTask extends Written<typeof solvedTask> {}
export interface SkillsFindings extends Written<typeof skills> {}
export interface DiscoveredClaim extends Omit<Claim, "evidence">, Written<typeof claim> {}

export interface DiscoveredCapability extends Capability {
  readonly claims: readonly DiscoveredClaim[];
  /** The first step seen, so `example.query` is the exchange that first showed the capability. */
  readonly example: Example;
  /** Only under `--trials`. */
  readonly trials?: Written<typeof trials>;
}

/**
 * Its `assumptions` include `takes-direct-step`: the agent takes the direct step to a target whenever it can; and
 * `parameters-found`: whether it can depends only on the objects that became the capability's parameters.
 */
export interface DiscoveryRecord extends AssessmentRecord {
  readonly command: "discover";
  /** Never `exact`, since no answers can show that no capability is missing. A capability may be. */
  readonly status: "partial" | "contradicted";
  readonly discovery: Discovery;
  readonly skills?: SkillsFindings;
  readonly capabilities: readonly DiscoveredCapability[];
}

export type StoredDiscovery = z.input<typeof discoveryFields>;
