/** What `track` adds to `assessment.json`. It is a stored format: add to it, and change nothing. */
import { z } from "zod";
import type { AssessmentRecord, Capability, Claim } from "./assessment.js";
import { count, part, share, strings, type Written, word } from "./fields.js";

export const PROPOSALS = ["repair", "v", "u", "ug", "w", "wg"] as const;
export type Proposal = (typeof PROPOSALS)[number];

export const settings = z.object({
  proposal: word<Proposal>(),
  particles: count,
  /** The likelihood of an observation that disagrees with a model. One that agrees has `1 - noise`. */
  noise: share,
  /** About how many changes to expect for each observation. */
  drift: share,
  seed: z.number(),
});

const explanation = z.object({
  capability: z.string(),
  part,
  literal: z.string(),
  change: z.enum(["added", "removed"]),
  /** In a saved belief, rounding may take it just past 1. */
  probability: z.number(),
});

export type Misfit = "other-objects" | "failed-and-changed" | "failed-for-nothing" | "erratic";

/** Times count observations, from 1. */
export const change = explanation.extend({
  /** Set if something has changed, but it may be one of these instead. */
  rivals: z.array(explanation).optional(),
  /** Whether an edit made it. */
  edited: z.boolean(),
  /** The last observation that spoke for the old value, or 0. The change came after it. */
  after: count,
  /** The first sign of the change since then. */
  since: count,
  detected: count,
  /**
   * Set if steps did what no model of the class does, so that no feature has changed. `step` is the first such, or the
   * first of `steps` in a row of which one did it. It changed an atom of `other-objects`, which `literal` then gives;
   * it `failed-and-changed` that atom; it `failed-for-nothing`, having no precondition that it could lack; or it is
   * `erratic`: such steps keep going against the belief, in ways that add up to no change.
   */
  unexplained: z.object({ kind: word<Misfit>(), step: strings, steps: count, times: count }).optional(),
});

export const period = z.object({
  /** Its last observation. */
  end: count,
  /** The observations and replies to which the belief had given less than even odds. */
  surprises: count,
  questions: count,
  /** The most features that the belief expected to be wrong about. */
  uncertainty: z.number(),
});

/** The probability that the capability has this precondition or effect now. */
const claim = z.object({ probability: share });

export const trackFields = z.object({
  settings,
  observations: count,
  /** Put to a person. Those put to an agent are `cost.queries`. */
  questions: count,
  /** The plans that were said or seen to fail, if any. */
  failedPlans: count.optional(),
  /** The latest changes, and how many there were in all. */
  changes: z.array(change),
  changeCount: count,
  timeline: z.array(period),
  /** The probability that every step can be carried out. The problem's goal plays no part. */
  plans: z.array(z.object({ name: z.string(), probability: share })),
  capabilities: z.array(
    z.object({
      /** The failed plans of several steps that held it, if any. Its `failures` are the plans of it alone. */
      failedPlans: count.optional(),
      claims: z.array(claim),
    }),
  ),
});

export interface TrackSettings extends Written<typeof settings> {}
export interface Explanation extends Written<typeof explanation> {}
export interface Change extends Written<typeof change> {}
export interface Period extends z.output<typeof period> {}
export interface BelievedClaim extends Omit<Claim, "probability">, Written<typeof claim> {}

export interface TrackRecord extends AssessmentRecord, Omit<Written<typeof trackFields>, "capabilities"> {
  readonly command: "track";
  /** Its periods were released as mutable. */
  readonly timeline: readonly Period[];
  readonly capabilities: readonly (Omit<Capability, "claims"> & {
    readonly failedPlans?: number;
    readonly claims: readonly BelievedClaim[];
  })[];
}

export type PlanProbability = TrackRecord["plans"][number];

export type StoredTracking = z.input<typeof trackFields>;
