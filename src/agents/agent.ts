import type { Atom, Step } from "../core/atom.js";

/** Run `plan` from `state`, and stop before the first step that cannot be carried out. */
export interface Query {
  /** The type of every object, constants included. */
  readonly objects: Readonly<Record<string, string>>;
  /** The true atoms. */
  readonly state: readonly Atom[];
  readonly plan: readonly Step[];
  /** Set when `state` is where the last query ended, so that the agent need not reset. */
  readonly continue?: boolean;
}

export interface Answer {
  /** How many steps were carried out. */
  readonly executed: number;
  /** The true atoms after those steps. */
  readonly state: readonly Atom[];
  /** Optionally, the state after each executed step. */
  readonly trace?: readonly (readonly Atom[])[];
}

/** The black box. To refuse a query, throw a `Refusal`, or any error whose `code` is 1. */
export interface Agent {
  execute(query: Query, context: { readonly signal: AbortSignal }): Answer | Promise<Answer>;
  close?(): void | Promise<void>;
}

/** "No such state can occur." It costs a query and says nothing about any action. */
export class Refusal extends Error {
  override readonly name: string = "Refusal";
  readonly code = 1;
}
