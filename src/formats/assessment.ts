/** The content of `assessment.json`. It is a stored format: add to it, and change nothing without a new `format`. */
import { z } from "zod";
import { count, literal, part, share, strings, type Written, word } from "./fields.js";
import { counts, noise } from "./noise.js";

export const ASSESSMENT_FORMAT = 1;

export const MODEL_CLASSES = ["strips", "adl"] as const;
export type ModelClassName = (typeof MODEL_CLASSES)[number];

/** One attempted step, counted from 0: of a query in the journal, or of a trace file. */
const evidenceStep = z.union(
  [z.looseObject({ query: count, step: count }), z.looseObject({ trace: z.string(), step: count })],
  { error: 'expected {"query", "step"} or {"trace", "step"}' },
);
export const evidence = z.array(evidenceStep);

const parameters = z.array(z.looseObject({ name: z.string(), type: z.string() }));

export const claim = z.looseObject({
  part,
  /** As in PDDL: `(at ?from)` or `(not (at ?from))`. */
  literal,
  /** Whether the capability has this precondition or effect. For an open claim it is the best guess. */
  holds: z.boolean(),
  status: z.enum(["proved", "likely", "carried", "open"]),
  /** That the capability has it. Only `track` and noisy traces give one. */
  probability: share.optional(),
  counts: counts.optional(),
  /** Why the claim is not proved. */
  reason: z.string().optional(),
  /** The decisive step first. The queries and traces named here prove the claim without any others. */
  evidence,
  /** The claim is open, but makes no difference in any state in which the record's `invariants` hold. */
  folded: z.boolean().optional(),
});

/** What holds in every state that is reachable from the problems, as far as the folded claims need it. */
const invariants = z.looseObject({
  /** The predicates whose atoms no step changes. */
  static: strings,
  /** For all values of its variables, a rule's conclusion holds wherever its premises do. */
  rules: z.array(z.looseObject({ variables: parameters, premises: z.array(literal), conclusion: literal })),
});

/** One conjunct of a precondition, or one effect, of the class `adl`. */
const rule = z.looseObject({
  part,
  /** As in PDDL. */
  formula: z.string(),
  /** How many steps show it at work: those in which it changed something, or which a condition's least seen literal decided. */
  examples: count,
  /** The plainest of them. */
  evidence,
  /** A witness is two attempts that differ in the literal alone: it holds in the first. Empty if none was asked. */
  literals: z.array(z.looseObject({ literal: z.string(), witness: evidence })),
});

/** The tests that a capability's rules predicted after they last changed. A test may have several aims. */
const tests = z.looseObject({
  successes: count,
  failures: count,
  /** In so many a rule only just applied, or only just did not. */
  justMet: count,
  justMissed: count,
  /** In so many an argument was a constant or was repeated. */
  equalArguments: count,
});

/** Why no model of the class fits a capability. */
const contradiction = z.looseObject({
  cause: word<"conditional-effect" | "disjunction" | "other-object" | "episode-end" | "chance" | "unknown">(),
  explanation: z.string(),
  /** The fewest answers found that show it. */
  evidence,
});

/** How often an unreliable agent failed at steps that it can carry out. */
const failureRate = z.looseObject({
  failures: count,
  attempts: count,
  rate: share,
  /** Wilson's 95% interval. */
  interval: z.tuple([z.number(), z.number()]),
});

/** How far the audit got with a capability. `complete` means that it asked all that it asks by default. */
const audit = z.looseObject({
  status: z.enum(["complete", "cut-short", "none"]),
  /** How many steps of the capability it attempted. */
  steps: count,
});

export const capability = z.looseObject({
  name: z.string(),
  status: z.enum(["exact", "tested", "partial", "contradicted", "not-assessed"]),
  parameters,
  /** How many steps of it were carried out, and how many failed, in the evidence that was used. */
  successes: count,
  failures: count,
  contradiction: contradiction.optional(),
  failureRate: failureRate.optional(),
  /** Left out if it never succeeded or is contradicted, or if the run could have no audit. */
  audit: audit.optional(),
  /** It ran, and was not seen to do anything. That it has no effect holds only if the agent is of the class. */
  idle: z.boolean().optional(),
  /** A literal that can make no difference, such as deleting an atom required to be false, has no claim. */
  claims: z.array(claim),
  /** In a very large result, the claims that it lacks a precondition or effect are counted here, and not in `claims`. */
  unlisted: z.looseObject({ proved: count, open: count, evidence }).optional(),
  /** The class `adl` has these in place of claims. */
  rules: z.array(rule).optional(),
  tests: tests.optional(),
  /** The steps that the rules get wrong, if the run stopped before it could look into them. */
  unexplained: evidence.optional(),
  /** Where another action works by chance: the steps that surprised the rules, and could not be asked again. */
  unrepeated: evidence.optional(),
});

/** One hint that an MCP server gives for a tool, compared with the steps that called the tool. */
const hintCheck = z.looseObject({
  tool: z.string(),
  hint: word<"readOnlyHint" | "destructiveHint" | "idempotentHint">(),
  value: z.boolean(),
  status: word<"false" | "consistent" | "untested">(),
  /** How many steps could have shown the tool to change something, to destroy something, or to act again. */
  steps: count,
  /** A step that did show it, or for `idempotentHint` a step and its repeat. */
  evidence,
});

const cost = z.looseObject({
  /** These two leave out the audit. */
  queries: count,
  steps: count,
  auditQueries: count,
  auditSteps: count,
  /** How many of all the queries the agent refused. */
  refusals: count,
});

export type Assumption =
  | "deterministic"
  | "fails-at-random"
  | "conjunctive-preconditions"
  | "unconditional-effects"
  | "positive-preconditions"
  /** The traces are of this agent, and each of their states lists every true atom. */
  | "complete-traces"
  /** In its place if some states leave atoms unknown: the traces are of this agent, and what they do show is right. */
  | "partial-traces"
  /** The claims rest on traces whose atoms are wrong by chance, each apart from the others. */
  | "noisy-traces"
  /** The agent has ended an episode, and no model says when it does. */
  | "episode-goes-on"
  /** These two mark a model whose capabilities were discovered, and so may not be all. */
  | "takes-direct-step"
  | "parameters-found";

/** Where queries began in the end: in any state, in states that the agent had been in, or at a reset. */
export type Start = "any" | "seen" | "reachable";

/**
 * What ended the questioning: `done` means that no useful query was left, `explore-limit` that none was found, and
 * `decided` that `verify` had its verdicts.
 */
export type Ending =
  "done" | "decided" | "explore-limit" | "budget" | "step-budget" | "refused" | "interrupted" | "agent-failed";

export const assessment = z.looseObject({
  format: z.literal(ASSESSMENT_FORMAT),
  command: word<"learn" | "drift" | "discover" | "track" | "verify">(),
  domain: z.string(),
  /** Left out for `strips`. */
  modelClass: z.enum(MODEL_CLASSES).optional(),
  /**
   * `exact`: all models of the class that fit the answers behave alike. `tested`: the model fits every answer, and
   * then passed its tests. `contradicted`: none fits.
   */
  status: z.enum(["exact", "tested", "partial", "contradicted"]),
  ending: word<Ending>(),
  /** `simulated` follows a PDDL file. With `none`, only traces were read. */
  agent: word<"simulated" | "external" | "none">(),
  /** Left out if there was no agent. */
  start: word<Start>().optional(),
  /** How many steps the traces had in all, if there were any. */
  traceSteps: count.optional(),
  /** Left out unless the traces were read as noisy. No proof then rests on them. */
  noise: noise.optional(),
  /** The traces were taken at their word, and contradict each other as wrong states would. */
  looksNoisy: z.boolean().optional(),
  assumptions: z.array(word<Assumption>()),
  cost,
  /** Left out unless some claim is folded. */
  invariants: invariants.optional(),
  /** Left out unless the steps called tools that have hints. */
  hints: z.array(hintCheck).optional(),
  capabilities: z.array(capability),
});

/** A folder may come from someone else, and must not name files outside itself. */
export const inside = z
  .string()
  .refine((path) => !/^[\\/]|^\w:|(^|[\\/])\.\.([\\/]|$)|\0/.test(path), "expected a path inside the folder");

/** How a folder came about. Folders of release 0.1.0 have neither field. */
export const provenance = z.looseObject({
  /** The day of the run in UTC, such as 2026-03-14. */
  date: z.string().optional(),
  /** What followed `assay`, less `--out`, `--resume` and any secret. Left out if a program made the folder. */
  commandLine: strings.optional(),
});

/** Where a folder keeps its copies of the inputs, relative to the folder. */
const inputs = provenance.extend({
  vocabulary: inside,
  problems: z.array(inside),
  glossary: inside.optional(),
  /** The old model that `drift` compared the agent with. It is kept for people, and never opened. */
  before: z.string().optional(),
  /** That model as it was named, and the day of its run if its folder has one. */
  oldModel: z.looseObject({ name: z.string(), date: z.string().optional() }).optional(),
  /** `name` is how evidence cites the trace. */
  traces: z.array(z.looseObject({ name: z.string(), file: inside })),
});

export const storedAssessment = assessment.extend({ inputs });

export type EvidenceStep = Written<typeof evidenceStep>;
export interface Claim extends Written<typeof claim> {}
export interface Invariants extends Written<typeof invariants> {}
export interface RuleRecord extends Written<typeof rule> {}
export interface TestRecord extends Written<typeof tests> {}
export interface Contradiction extends Written<typeof contradiction> {}
export interface FailureRate extends Written<typeof failureRate> {}
export interface Capability extends Written<typeof capability> {}
export interface HintCheck extends Written<typeof hintCheck> {}
export interface Cost extends Written<typeof cost> {}
export interface AssessmentRecord extends Written<typeof assessment> {}
export interface StoredInputs extends Written<typeof inputs> {}

export type StoredRecord = z.input<typeof storedAssessment>;
export type StoredCapability = z.input<typeof capability>;
export type StoredHintCheck = z.input<typeof hintCheck>;
export type StoredRule = z.input<typeof rule>;
export type StoredClaim = z.input<typeof claim>;
