import type { Exchange } from "../../agents/exchange.js";
import type { Literal } from "../../core/atom.js";
import type { Domain } from "../../core/domain.js";
import type { Model } from "../../core/model.js";
import type { Vocabulary } from "../../core/vocabulary.js";
import type { Description, Situation } from "../../evidence/hypothesis-space.js";
import type { Capability, Claim, Start } from "../../formats/assessment.js";
import type { Change, DriftRecord, Mismatch, RuleChange, Scope, Suspect } from "../../formats/drift.js";
import type { Strategies } from "../strategy/strategy.js";

export interface OldModel {
  /** With the capabilities that an earlier assessment left out of its model, too. */
  readonly vocabulary: Vocabulary;
  readonly domain: Domain;
  /** By capability, what an earlier assessment left open: some literals, or `all` of it. */
  readonly gaps: ReadonlyMap<string, "all" | Readonly<Record<Claim["part"], readonly Literal[]>>>;
  /** By capability, the negative preconditions that it only assumed away. One found today may have been there. */
  readonly assumedAway?: ReadonlyMap<string, readonly Literal[]>;
  /** The agent was outside the class even then, so that is no news. */
  readonly contradicted?: boolean;
  /** The agent acted by chance even then. */
  readonly unreliable?: boolean;
  /** The capabilities that have a precondition which was only likely. */
  readonly likely?: ReadonlySet<string>;
  /** Where the old folder's queries began. */
  readonly start?: Start;
  /** The steps that it took to learn the model, if it or one of its predecessors was learned with `--class adl`. */
  readonly learningSteps?: number;
}

/** What `drift` is asked. */
export interface DriftQuestion {
  readonly old: OldModel;
  readonly scope: Scope;
  readonly optimal?: DriftRecord["optimal"];
}

/** The old folder's exchanges, and those of them that today's agent answers differently. */
export interface Rechecked {
  readonly journal: readonly Exchange[];
  readonly mismatches: readonly Mismatch[];
}

export interface Differences {
  /** With the claims marked that rest on the old model. */
  readonly capability: Capability;
  readonly changes: readonly Change[];
  readonly suspects: readonly Suspect[];
  readonly ruleChanges?: readonly RuleChange[];
  readonly mismatches?: readonly Mismatch[];
}

/** How one model class holds an old model against the evidence. */
export interface Comparison {
  /** These take the old model as their first guess. */
  readonly strategies: Strategies;
  /** Call it once the questions are over. */
  conclude(today: Vocabulary): {
    /** With the old model as the guess for what is open. Undefined if that says nothing of the action. */
    describe(action: string, situation: Situation): Description | undefined;
    /** For each capability of today's model, or undefined where there is nothing to compare. */
    differences(capabilities: readonly Capability[], model: Model, rechecked?: Rechecked): (Differences | undefined)[];
  };
}
