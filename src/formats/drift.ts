/** What `drift` adds to `assessment.json`. It is a stored format: add to it, and change nothing. */
import type { Step } from "../core/atom.js";
import type { LiteralChange, SignatureChange } from "../core/diff.js";
import type { AssessmentRecord, Claim, EvidenceStep } from "./assessment.js";

/** `suspects` leaves untested the old preconditions that nothing casts doubt on. */
export type Scope = "all" | "suspects";

/** A difference between the normal forms of the old model and of every model that fits the evidence. */
export interface Change extends LiteralChange {
  /** `likely` if it rests on the failures of an unreliable agent. */
  readonly status: "proved" | "likely";
  /** What it does, by itself, to the plans that the agent can run. `mixed`: it may allow some and rule out others. */
  readonly direction: "widens" | "narrows" | "mixed";
  /** Set if it follows from today's vocabulary, or from a new precondition that leaves the effect nothing to do. */
  readonly follows?: "vocabulary" | "precondition";
  readonly evidence: readonly EvidenceStep[];
}

/** Where a change may be. */
export interface Suspect {
  readonly capability: string;
  /**
   * `mismatch`: a step went against the old model, so something has changed, but not which literal.
   * `trace`: a trace went against the old model on this atom. `shorter-plan`: see `Shortcut`.
   * `guess`: today's most likely model differs here. `unknown-before`: it differs from what the old model only guessed.
   */
  readonly cause: "mismatch" | "trace" | "shorter-plan" | "guess" | "unknown-before";
  /** Left out, with no literals, if the whole capability is suspect. */
  readonly part?: Claim["part"];
  readonly literals: readonly string[];
  readonly evidence: readonly EvidenceStep[];
}

/** A plan of the old model that is cheaper than what an optimal trace took, from before step `from` to before `to`. */
export interface Shortcut {
  readonly trace: string;
  readonly from: number;
  readonly to: number;
  readonly plan: readonly Step[];
}

export interface DriftRecord extends AssessmentRecord {
  readonly command: "drift";
  /** `unchanged` holds as far as `scope` goes, and for the capabilities that were assessed. */
  readonly drift: "changed" | "unchanged" | "unknown";
  readonly scope: Scope;
  readonly changes: readonly Change[];
  /** Capabilities and predicates that one vocabulary has and the other lacks, or has with other parameters. */
  readonly signatures: readonly SignatureChange[];
  readonly suspects: readonly Suspect[];
  /** The assessed capabilities that the old model did not know in full, so that a change in them can go unseen. */
  readonly unknownBefore: readonly string[];
  /** With `--optimal`. The search is `complete` unless a limit cut it short. */
  readonly optimal?: { readonly shortcuts: readonly Shortcut[]; readonly complete: boolean };
}
