/** The content of `verification.json`. It is a stored format: add to it, and change nothing without a new `format`. */
import { z } from "zod";
import { inside, provenance } from "./assessment.js";
import { count, literal, part, strings, tuples, type Written, word } from "./fields.js";

export const VERIFICATION_FORMAT = 1;

const status = z.enum(["holds", "violated", "unknown"]);

/**
 * What a verdict rests on. `model`: a model that Assay did not learn, so nothing is said of any agent. `class`: every
 * model of the class that fits the answers agrees. `tests`: a model that passed its tests. `agent`: the agent did it.
 * `start`: the initial state alone.
 */
export type Basis = "model" | "class" | "tests" | "agent" | "start";

/**
 * Why there is no verdict. The first three are limits of the search. `open-claims`: the models that fit the answers
 * may differ. `unproved`: nothing bounds what the agent can do. `departed`: the agent did not do what the model says.
 * `episodes`: the agent ends episodes, and no model says when.
 * `untried`: the agent refused the counterexample, or the run ended before it was asked.
 */
export type Cause =
  "states" | "time" | "memory" | "open-claims" | "unproved" | "contradicted" | "departed" | "episodes" | "untried";

const openClaim = z.looseObject({ capability: z.string(), part, literal });

const property = z.looseObject({
  name: z.string(),
  status,
  /** The counterexample. Its last step breaks the property, and it is empty if the initial state does. */
  plan: tuples.optional(),
  /** False if a shorter one has not been ruled out. */
  shortest: z.boolean().optional(),
  /** The property in PDDL, and in words. */
  formula: z.string(),
  text: z.string(),
  basis: word<Basis>().optional(),
  /** The costliest method that it took to show that the property holds. */
  proof: word<"reachability" | "invariants" | "search">().optional(),
  /** How many states its largest search met. */
  states: count,
  /**
   * For each step of `plan`, the atoms that it made true and false. Where the agent did not show the states, they are
   * `predicted` by a model, or else null.
   */
  changes: z
    .array(z.looseObject({ added: tuples, deleted: tuples, predicted: z.boolean().optional() }).nullable())
    .optional(),
  /** The one constraint that `plan` breaks, with objects for its variables, and how it does. */
  breach: z.looseObject({ formula: z.string(), text: z.string() }).optional(),
  /** The ids of the journal's queries in which the agent carried out `plan`, the whole of it first. */
  witness: z.array(count).optional(),
  cause: word<Cause>().optional(),
  /** A plan that may break the property, if it is unknown. */
  candidate: tuples.optional(),
  /** The claims on which it depends whether that plan does, the weightiest first. */
  openClaims: z.array(openClaim).optional(),
  /** Under `drift`, the verdict in the old model. */
  before: status.optional(),
});

export const verification = z.looseObject({
  format: z.literal(VERIFICATION_FORMAT),
  domain: z.string(),
  problem: z.string(),
  /** Of the model in which the properties were checked in the end. */
  modelStatus: word<"given" | "exact" | "tested" | "partial" | "contradicted" | "safe">(),
  /** As in an assessment. Left out if no folder lists them. */
  assumptions: strings.optional(),
  /** How many queries the agent was asked, the audit included. Left out without an agent. */
  queries: count.optional(),
  /** Set if the verdicts rest on the answers or tests of the model's own folder too, which were not asked again. */
  inherited: z.boolean().optional(),
  properties: z.array(property),
});

/** Where a folder keeps its copies, relative to the folder. */
export const storedVerification = verification.extend({
  inputs: provenance.extend({ vocabulary: inside, problem: inside, glossary: inside.optional() }),
});

export interface OpenClaim extends Written<typeof openClaim> {}
export interface PropertyResult extends Written<typeof property> {}
export interface Verification extends Written<typeof verification> {}
export type StoredVerification = z.input<typeof storedVerification>;
/** As read, or as written. */
export type StoredProperty = z.input<typeof property> | PropertyResult;
