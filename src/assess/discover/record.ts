/** What `discover` adds to `assessment.json`. It is a stored format: add to it, and change nothing. */
import type { Picture } from "../../agents/agent.js";
import type { Atom } from "../../core/atom.js";
import type { AssessmentRecord, Capability, Claim } from "../../formats/assessment.js";

/**
 * A step of an exchange in the journal, whose traces repeat no state: step k leads from `trace[k]` to `trace[k + 1]`.
 * With `missed`, it is instead the direct step from `from` to `to` that a `reach` asked for, and `step` is 0.
 */
export interface Citation {
  readonly query: number;
  readonly step: number;
  /** The capability's arguments in that step. */
  readonly args: readonly string[];
  /** The agent got there in several steps, or not at all. */
  readonly missed?: "detour" | "unreached";
}

export interface DiscoveredClaim extends Claim {
  readonly evidence: readonly Citation[];
  /**
   * A precondition that was never refuted, but that the others imply in every state seen. `model.safe.pddl`
   * has it; `model.pddl` and the report leave it out. Such a claim is open, and `holds` is false.
   */
  readonly implied?: true;
}

/** One step that the agent took. */
export interface Example extends Citation {
  readonly added: readonly Atom[];
  readonly deleted: readonly Atom[];
  /** Both or neither: only where the agent can draw. */
  readonly before?: Picture;
  readonly after?: Picture;
}

export interface DiscoveredCapability extends Capability {
  readonly claims: readonly DiscoveredClaim[];
  /** The first step seen, so `example.query` is the exchange that first showed the capability. */
  readonly example: Example;
}

/**
 * The agent both took a step and did not, and no precondition was found that says when. If the capability is
 * contradicted there is none, and the vocabulary is too coarse. If it is partial, the search may have fallen short.
 */
export interface Ambiguity {
  readonly capability: string;
  /** `same-state`: the two states are equal. `same-context`: no precondition was found that tells them apart. */
  readonly kind: "same-state" | "same-context";
  readonly taken: Citation;
  readonly missed: Citation;
}

export interface Discovery {
  readonly demonstrations: number;
  /** How many of the last demonstrations in a row showed nothing new. */
  readonly quietDemonstrations: number;
  /** How many `reach` queries there were, and how those ended that were not answered by the direct step. */
  readonly reaches: number;
  readonly detours: number;
  readonly unreached: number;
  /** The steps in all traces that changed something in the vocabulary. */
  readonly transitions: number;
  /** Those of them that no capability describes, since they change too much at once or are of too many kinds. */
  readonly undescribed: number;
  readonly ambiguities: readonly Ambiguity[];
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
  readonly capabilities: readonly DiscoveredCapability[];
}
