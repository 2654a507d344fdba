/**
 * How a command adds to the report. Every command writes the same `assessment.json`, with its own `command` and its
 * own top-level fields, and gets the standard sections. To add to them:
 *
 * 1. Write `sections/COMMAND.ts`, whose default export is an `Extension`. It checks its own fields with
 *    `extraFields(folder, zodSchema)` and returns a `Contribution`, all of whose members are optional.
 * 2. Add one line to `EXTENSIONS` in `sections/registry.ts`.
 *
 * A section is a list of the blocks in `document.ts`: plain data, which becomes both HTML and Markdown, escaped.
 * `context.words` puts literals and facts into words, `statementFor` in `sections/statements.ts` gives a claim with
 * its evidence, `pictures/` draws graphs and `charts/` draws charts.
 */
import type { Folder, StoredCapability, StoredClaim } from "../folder/read.js";
import type { Badge, Block, Section, Verdict } from "./document.js";
import type { Witness } from "./evidence/attempt.js";
import type { EvidenceContext } from "./evidence/context.js";
import type { KnownEffects } from "./evidence/known-effects.js";
import type { Wording } from "./words/wording.js";

export type Extension = (folder: Folder, words: Wording) => Contribution | Promise<Contribution>;

export type StandardSection = "summary" | "capabilities" | "limits" | "states" | "relations" | "progress" | "pddl";

export interface Contribution {
  /** Replaces parts of the first screen. */
  verdict?(context: Context): Partial<Verdict>;
  /** Replaces the reading of `execute` exchanges and traces. `recordedAttempt` makes an attempt from two states. */
  readonly witness?: Witness;
  /** Whether the agent can do nothing but the listed capabilities. Without it, the report does not say "never". */
  readonly listsEveryCapability?: boolean;
  /** Standard sections that make no sense for this command. */
  readonly omit?: readonly StandardSection[];
  /** Whether a condition is implied by the others, and so counted but not listed among those not ruled out. */
  implied?(claim: StoredClaim): boolean;
  /** Puts the summary after the command's sections, under this title. */
  readonly summaryLast?: string;
  /** They follow the summary. */
  sections?(context: Context): Section[];
  /** Added to a capability's card, above its sentences: a picture, say. */
  capability?(capability: StoredCapability, context: Context): Block[];
  /** Replaces the count of attempts that a capability's card is based on. */
  attempts?(capability: StoredCapability): string;
  /** Replaces the badge on a capability's card. */
  standing?(capability: StoredCapability): Badge;
  /** Replaces a claim's badge: with its probability, say. */
  badge?(claim: StoredClaim, capability: StoredCapability): Badge | undefined;
  /** A line below a claim's sentence. */
  note?(claim: StoredClaim, capability: StoredCapability): string | undefined;
  /** Replaces the evidence shown for a claim. */
  evidence?(claim: StoredClaim, capability: StoredCapability, context: Context): Block[] | undefined;
}

export interface Context extends EvidenceContext {
  readonly effects: KnownEffects;
  readonly contribution: Contribution;
}
