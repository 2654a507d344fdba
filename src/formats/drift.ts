/** What `drift` adds to `assessment.json`. It is a stored format: add to it, and change nothing. */
import { z } from "zod";
import { type AssessmentRecord, evidence } from "./assessment.js";
import { count, literal, part, strings, type Written } from "./fields.js";

export const SCOPES = ["all", "suspects", "replay"] as const;

/** A difference between the normal forms of the old model and of every model that fits the evidence. */
const change = z.object({
  capability: z.string(),
  part,
  /** Over the later model's parameter names. */
  literal,
  change: z.enum(["added", "removed"]),
  /** `likely` if it rests on the failures of an unreliable agent. */
  status: z.enum(["proved", "likely"]),
  /** What it does, by itself, to the plans that the agent can run. `mixed`: it may allow some and rule out others. */
  direction: z.enum(["widens", "narrows", "mixed"]),
  /** Set if it follows from today's vocabulary, or from a new precondition that makes the literal idle or respells it. */
  follows: z.enum(["vocabulary", "precondition"]).optional(),
  evidence,
});

/** What differs in the precondition or the effect of a capability of the class `adl`. */
const ruleChange = z.object({
  capability: z.string(),
  part,
  /** The conjuncts or effects that only the old model has, and those that only today's has, as in PDDL. */
  before: strings,
  after: strings,
  /** The same in words, a sentence for each. */
  words: z.object({ before: strings, after: strings }).optional(),
  /** That the old rules are wrong is proved. Today's are `tested`, or else a `guess` that fits the answers. */
  status: z.enum(["tested", "guess"]),
  /** For a precondition: whether steps were seen to run that it forbade, to fail that it allowed, or both. */
  direction: change.shape.direction.optional(),
  /** Steps that the old rules get wrong, the plainest first. */
  evidence,
});

/** `ends`: they run, and the episode is over. */
const result = z.enum(["runs", "fails", "ends", "refused"]);

/** Steps that did not go as the old model says or, in a replay, as they did before. */
const mismatch = z.object({
  /** One, if the answers show which. */
  steps: z.array(strings),
  before: result,
  now: result,
  /** If those two are the same: the atoms that are true afterwards only today, and those that were only before. */
  gained: strings,
  lost: strings,
  /** The first of the steps. */
  evidence,
  /** If it was asked again, the query's number in the old journal. */
  oldQuery: count.optional(),
});

/** How many answered queries the old journal has, and how many of them were asked again. */
const replay = z.object({ queries: count, asked: count });

/** Where a change may be. */
const suspect = z.object({
  capability: z.string(),
  /**
   * `mismatch`: a step went against the old model, so something has changed, but not which literal.
   * `trace`: a trace went against the old model on this atom. `shorter-plan`: see `Shortcut`.
   * `guess`: today's most likely model differs here. `unknown-before`: it differs from what the old model only guessed.
   */
  cause: z.enum(["mismatch", "trace", "shorter-plan", "guess", "unknown-before"]),
  /** Left out, with no literals, if the whole capability is suspect. */
  part: part.optional(),
  literals: z.array(literal),
  evidence,
});

/** A plan of the old model that is cheaper than what an optimal trace took, from before step `from` to before `to`. */
const shortcut = z.object({ trace: z.string(), from: count, to: count, plan: z.array(strings) });

export const driftFields = z.object({
  /** `unchanged` holds as far as `scope` goes, and for the capabilities that were assessed. */
  drift: z.enum(["changed", "unchanged", "unknown"]),
  /** `suspects` leaves untested the old preconditions that nothing casts doubt on. `replay` repeats the old queries. */
  scope: z.enum(SCOPES),
  changes: z.array(change),
  /** The class `adl` has these in place of `changes`. */
  ruleChanges: z.array(ruleChange).optional(),
  /** One for each old query that has another answer, and the plainest for each capability that `changes` cannot describe. */
  mismatches: z.array(mismatch).optional(),
  replay: replay.optional(),
  /** The steps of the `learn` run that this folder descends from. They bound the cost for an agent that is only reset. */
  learningSteps: count.optional(),
  /** Capabilities and predicates that one vocabulary has and the other lacks, or has with other parameters. */
  signatures: z.array(
    z.object({
      kind: z.enum(["capability", "predicate"]),
      name: z.string(),
      change: z.enum(["added", "removed", "parameters"]),
    }),
  ),
  suspects: z.array(suspect),
  /** The assessed capabilities that the old model did not know in full, so that a change in them can go unseen. */
  unknownBefore: strings,
  /** With `--optimal`. The search is `complete` unless a limit cut it short. */
  optimal: z.object({ shortcuts: z.array(shortcut), complete: z.boolean() }).optional(),
});

export interface Change extends Written<typeof change> {}
export interface RuleChange extends Written<typeof ruleChange> {}
export interface Mismatch extends Written<typeof mismatch> {}
export interface ReplayRecord extends Written<typeof replay> {}
export interface Suspect extends Written<typeof suspect> {}
export interface Shortcut extends Written<typeof shortcut> {}
export interface DriftRecord extends AssessmentRecord, Written<typeof driftFields> {
  readonly command: "drift";
}
export type Scope = DriftRecord["scope"];

export type StoredDrift = z.input<typeof driftFields>;
export type StoredChange = z.input<typeof change>;
export type StoredRuleChange = z.input<typeof ruleChange>;
