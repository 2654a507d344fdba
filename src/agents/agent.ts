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
  /** What the agent said when a step failed. The report shows it with the evidence. */
  readonly message?: string;
  /** Set when the episode is over, so that the next query must start at a reset. */
  readonly ended?: boolean;
  /** With `ended`: a limit on time or steps ended it, so the same state may be reached sooner, and left. */
  readonly truncated?: boolean;
  /** For each step that was tried, the tool that it called. With a `trace`, the report checks their hints. */
  readonly tools?: readonly ToolHints[];
}

/** A tool of an MCP server, with those hints that the server gives for it. */
export interface ToolHints {
  readonly name: string;
  readonly readOnlyHint?: boolean;
  readonly destructiveHint?: boolean;
  readonly idempotentHint?: boolean;
}

/** The black box. To refuse a query, throw a `Refusal`, or any error whose `code` is 1. */
export interface Agent {
  execute(query: Query, context: { readonly signal: AbortSignal }): Answer | Promise<Answer>;
  close?(): void | Promise<void>;
}

/** The states that an agent passed through on a task of its own choosing. A state may be repeated. */
export interface Demonstration {
  /** The type of every object, constants included. */
  readonly objects: Readonly<Record<string, string>>;
  readonly trace: readonly (readonly Atom[])[];
}

/** Get from one complete state to another, by any route. */
export interface ReachQuery {
  readonly objects: Readonly<Record<string, string>>;
  readonly from: readonly Atom[];
  readonly to: readonly Atom[];
}

export interface ReachAnswer {
  readonly reached: boolean;
  /** The states of the attempt, starting with `from`. A state may be repeated. */
  readonly trace: readonly (readonly Atom[])[];
}

export interface DrawQuery {
  readonly objects: Readonly<Record<string, string>>;
  readonly state: readonly Atom[];
}

/** A grid of characters, and what each character stands for. */
export interface Picture {
  readonly rows: readonly string[];
  readonly legend: Readonly<Record<string, string>>;
  /** The row and column of objects in the grid, counted from 0. */
  readonly places?: Readonly<Record<string, readonly [number, number]>>;
}

/** A black box that names no actions. It refuses a query as an `Agent` does. */
export interface DiscoveryAgent {
  demonstrate(
    query: { readonly seed: number },
    context: { readonly signal: AbortSignal },
  ): Demonstration | Promise<Demonstration>;
  reach(query: ReachQuery, context: { readonly signal: AbortSignal }): ReachAnswer | Promise<ReachAnswer>;
  /** For the report alone. It is not counted as a query. */
  draw?(query: DrawQuery): Picture | Promise<Picture>;
  close?(): void | Promise<void>;
}

/** "No such state can occur." It costs a query and says nothing about any action. */
export class Refusal extends Error {
  override readonly name: string = "Refusal";
  readonly code = 1;
}
