/** Turns a theory into what users get: the record, the reduced model and the safe one. */

import type { DrawQuery } from "../../../agents/agent.js";
import type { Model } from "../../../core/model.js";
import { ASSESSMENT_FORMAT, type Assumption, type Contradiction, type Ending } from "../../../formats/assessment.js";
import type { Ambiguity, DiscoveryRecord } from "../../../formats/discovery.js";
import type { Theory } from "../describe/theory.js";
import type { Attempt, Move } from "../transitions.js";
import { CapabilitySummary } from "./capability.js";
import { capabilityNames } from "./names.js";

export interface DiscoveryVerdict {
  readonly record: DiscoveryRecord;
  readonly model: Model;
  readonly safeModel: Model;
  /** The two states of each capability's example, for an agent that can draw them. */
  readonly scenes: readonly (readonly [DrawQuery, DrawQuery])[];
}

export interface Circumstances extends Pick<DiscoveryRecord, "agent"> {
  readonly ending: Ending;
  readonly quietDemonstrations: number;
}

const ASSUMPTIONS = [
  "deterministic",
  "conjunctive-preconditions",
  "unconditional-effects",
  "takes-direct-step",
  "parameters-found",
] satisfies Assumption[];

/** No miss is evidence then. */
const IF_FALLIBLE: Assumption[] = [
  "fails-at-random",
  ...ASSUMPTIONS.filter((one) => one !== "deterministic" && one !== "takes-direct-step"),
];

const CAUSES: Record<Ambiguity["kind"], string> = {
  "same-state":
    "From one and the same state, the agent once took this step and once did not. The vocabulary is too coarse " +
    "to say what it depends on, or the agent does not always take a direct step when it can.",
  "same-context":
    "The agent took this step in one state and not in another, though the two differ only in the objects' names. " +
    "The vocabulary is too coarse to say what it depends on, or the agent does not always take a direct step when it can.",
};

export function verdictOf(theory: Theory, { agent, ending, quietDemonstrations }: Circumstances): DiscoveryVerdict {
  const { transitions, findings, describer } = theory;
  const { vocabulary, inquiries, attempts } = transitions;
  const summaries = findings.map((finding) => new CapabilitySummary(finding, describer.language, transitions));
  const names = capabilityNames(summaries.map(({ action }) => action));
  const ambiguities: Ambiguity[] = [];
  const assessed = summaries.map((summary, at) => {
    const { capability, safe } = summary.assess(names[at], describer.fallible);
    const [steps, clash] = [summary.clash(), findings[at].clash];
    if (!steps) return { capability, safe };
    const kind = clash?.taken.move === clash?.missed.move ? "same-state" : "same-context";
    ambiguities.push({ capability: names[at], kind, ...steps });
    if (!clash?.certain) return { capability, safe };
    const contradiction: Contradiction = {
      cause: "unknown",
      explanation: CAUSES[kind],
      evidence: [steps.missed, steps.taken],
    };
    return { capability: { ...capability, contradiction }, safe };
  });
  const times = (moves: Iterable<Move>): number =>
    [...moves].reduce((sum, move) => sum + (transitions.taken.get(move)?.count ?? 0), 0);
  const ended = (wanted: Attempt["outcome"]): number => attempts.filter(({ outcome }) => outcome === wanted).length;
  const steps = times(transitions.taken.keys());
  const refusals = inquiries.filter(({ answer }) => !answer).length;
  const record: DiscoveryRecord = {
    format: ASSESSMENT_FORMAT,
    command: "discover",
    domain: vocabulary.name,
    status: findings.some(({ clash }) => clash?.certain) ? "contradicted" : "partial",
    ending,
    agent,
    assumptions: describer.fallible ? IF_FALLIBLE : ASSUMPTIONS,
    cost: { queries: inquiries.length, steps, auditQueries: 0, auditSteps: 0, refusals },
    discovery: {
      demonstrations: inquiries.length - attempts.length,
      quietDemonstrations,
      reaches: attempts.length,
      detours: ended("detour"),
      unreached: ended("unreached"),
      transitions: steps,
      undescribed: times(describer.groups.undescribed),
      ambiguities,
    },
    capabilities: assessed.map(({ capability }) => capability),
  };
  return {
    record,
    model: { ...vocabulary, actions: summaries.map(({ action }, at) => ({ name: names[at], ...action })) },
    safeModel: { ...vocabulary, actions: assessed.flatMap(({ safe }) => safe ?? []) },
    scenes: summaries.map(({ examples }) => {
      const { before, after } = examples[0].move;
      const objects = transitions.objectsOf(before);
      return [
        { objects, state: before.atoms() },
        { objects, state: after.atoms() },
      ];
    }),
  };
}
