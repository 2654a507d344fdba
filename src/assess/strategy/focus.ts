/** What `verify` needs of a class whose open claims can be listed: bounds on them, and experiments on just some. */
import type { Literal } from "../../core/atom.js";
import type { Model } from "../../core/model.js";
import type { ActionBounds } from "../../lifted/invariants/invariant.js";
import type { Strategies } from "./strategy.js";

/** Every model of the action that fits the answers lies within these bounds. */
export interface OpenAction extends ActionBounds {
  /** The preconditions that are neither proved nor refuted, each with the chance that it is required. */
  readonly doubts: readonly { readonly literal: Literal; readonly chance: number }[];
}

/** The atoms of one predicate whose objects may be of these types. */
export interface Topic {
  readonly predicate: string;
  readonly types: readonly string[];
}

export interface Focus {
  /** Where any state can be set, they ask only about what is tracked. */
  readonly strategies: Strategies;
  /** Whether the earlier observations count, which they do until today's answers contradict them. */
  readonly inherits: boolean;
  /** Undefined if an action is contradicted, or failures prove nothing. */
  bounds(): OpenAction[] | undefined;
  /** `natural`: the states seen were reached, and not made up. */
  likely(natural: boolean): Model;
  /** Whether anything is not tracked. */
  readonly narrow: boolean;
  /** Undefined for an equality. */
  topicOf(action: string, literal: Literal): Topic | undefined;
  /** Each returns whether that is anything new. */
  trackTopic(topic: Topic, exceptActions?: ReadonlySet<string>): boolean;
  trackClaim(action: string, literal: Literal): boolean;
  trackAll(): boolean;
  /** Drops the tracked topics and claims. It does not undo `trackAll`. */
  trackNothing(): void;
}
