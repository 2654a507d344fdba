/** The content of `assessment.json`. It is a stored format: add to it, and change nothing without a new `format`. */
import type { Parameter } from "../core/vocabulary.js";

export const ASSESSMENT_FORMAT = 1;

/** One attempted step, counted from 0: of a query in the journal, or of a trace file. */
export type EvidenceStep =
  { readonly query: number; readonly step: number } | { readonly trace: string; readonly step: number };

export interface Claim {
  readonly part: "precondition" | "effect";
  /** As in PDDL: `(at ?from)` or `(not (at ?from))`. */
  readonly literal: string;
  /** Whether the capability has this precondition or effect. For an open claim it is the best guess. */
  readonly holds: boolean;
  readonly status: "proved" | "likely" | "carried" | "open";
  /** Why the claim is not proved. */
  readonly reason?: string;
  /** The decisive step first. The queries and traces named here prove the claim without any others. */
  readonly evidence: readonly EvidenceStep[];
}

/** Why no model of the class fits a capability. */
export interface Contradiction {
  readonly cause: "conditional-effect" | "disjunction" | "other-object" | "chance" | "unknown";
  readonly explanation: string;
  /** The fewest answers found that show it. */
  readonly evidence: readonly EvidenceStep[];
}

/** How often an unreliable agent failed at steps that it can carry out. */
export interface FailureRate {
  readonly failures: number;
  readonly attempts: number;
  readonly rate: number;
  /** Wilson's 95% interval. */
  readonly interval: readonly [number, number];
}

export interface Capability {
  readonly name: string;
  readonly status: "exact" | "partial" | "contradicted" | "not-assessed";
  readonly parameters: readonly Parameter[];
  /** How many steps of it were carried out, and how many failed, in the evidence that was used. */
  readonly successes: number;
  readonly failures: number;
  readonly contradiction?: Contradiction;
  readonly failureRate?: FailureRate;
  /** A literal that can make no difference, such as deleting an atom required to be false, has no claim. */
  readonly claims: readonly Claim[];
}

export interface Cost {
  /** These two leave out the audit. */
  readonly queries: number;
  readonly steps: number;
  readonly auditQueries: number;
  readonly auditSteps: number;
  /** How many of all the queries the agent refused. */
  readonly refusals: number;
}

export type Assumption =
  | "deterministic"
  | "fails-at-random"
  | "conjunctive-preconditions"
  | "unconditional-effects"
  | "positive-preconditions"
  /** The traces are of this agent, and each of their states lists every true atom. */
  | "complete-traces"
  /** These two mark a model whose capabilities were discovered, and so may not be all. */
  | "takes-direct-step"
  | "parameters-found";

/** Where queries began in the end: in any state, in states that the agent had been in, or at a reset. */
export type Start = "any" | "seen" | "reachable";

/** What ended the questioning: `done` means that no useful query was left, and `explore-limit` that none was found. */
export type Ending = "done" | "explore-limit" | "budget" | "step-budget" | "refused" | "interrupted" | "agent-failed";

export interface AssessmentRecord {
  readonly format: typeof ASSESSMENT_FORMAT;
  readonly command: "learn" | "drift" | "discover" | "track";
  readonly domain: string;
  /** `exact`: all models of the class that fit the answers behave alike. `contradicted`: none fits. */
  readonly status: "exact" | "partial" | "contradicted";
  readonly ending: Ending;
  /** `simulated` follows a PDDL file. With `none`, only traces were read. */
  readonly agent: "simulated" | "external" | "none";
  /** Left out if there was no agent. */
  readonly start?: Start;
  /** How many steps the traces had in all, if there were any. */
  readonly traceSteps?: number;
  readonly assumptions: readonly Assumption[];
  readonly cost: Cost;
  readonly capabilities: readonly Capability[];
}
