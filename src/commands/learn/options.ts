import type { AgentSource } from "../../agents/index.js";
import { InputError } from "../../core/errors.js";

/** An agent in this process, a command, replicas behind URLs, a module's path, or a PDDL domain to simulate. */
export type AgentOption = AgentSource | { readonly pddl: string };

export interface Progress {
  readonly phase: "learning" | "auditing";
  /** So far, the audit included. */
  readonly queries: number;
  readonly steps: number;
  /** Roughly how much of the model is settled, from 0 to 1. */
  readonly settled: number;
}

export interface LearnOptions {
  /** The path of a PDDL domain whose actions need only `:parameters`, or the name of a bundled domain. */
  readonly vocabulary: string;
  /** Paths of PDDL problems, which supply objects and initial states. */
  readonly problems?: readonly string[];
  /** With neither this nor a trace, a simulated agent that follows the vocabulary's file. */
  readonly agent?: AgentOption;
  /** Paths of trajectories of the agent. What they show needs no query. */
  readonly traces?: readonly string[];
  /** A query may start in `any` state, the default; or only at a problem's start or where the last one ended. */
  readonly start?: "any" | "reachable";
  /** The path of a glossary for the reports. */
  readonly glossary?: string;
  /** The agent accepts objects that no problem names. Default: on for a simulated agent, else off. */
  readonly newObjects?: boolean;
  /** Which cost matters. Default `queries`. */
  readonly minimize?: "queries" | "steps";
  /** Assume that no precondition needs an atom to be false. */
  readonly positivePreconditions?: boolean;
  /** Further queries that try to refute the finished model. Default: enough to cover it, and at most 120. */
  readonly audit?: number;
  /** At most this many queries, the audit and those of a resumed run included. */
  readonly budget?: number;
  /** At most this many attempted steps, likewise. */
  readonly stepBudget?: number;
  /** Steps in one query. Default 40. */
  readonly maxPlanLength?: number;
  /** Objects in one query, constants included. Default: 200 beside the constants, or all of a problem's. */
  readonly maxObjects?: number;
  /** Failed attempts after which an action that has never succeeded is given up. Default 500. */
  readonly searchLimit?: number;
  /** Reachable states to examine in vain before giving up the search for an experiment. Default 10,000. */
  readonly exploreLimit?: number;
  /** Assess only these actions. */
  readonly only?: readonly string[];
  /** Never ask for these actions. */
  readonly skip?: readonly string[];
  /** For an unreliable agent: repeat each decisive failure this many times. Default 0. */
  readonly confirm?: number;
  /** Seconds for one answer. Default 60. */
  readonly timeout?: number;
  /** Default 0. */
  readonly seed?: number;
  /** Copies of the agent. Default 1. */
  readonly workers?: number;
  /** The output folder. Without one, nothing is written. */
  readonly out?: string;
  /** Go on from the journal in `out`. */
  readonly resume?: boolean;
  /** Stops the run. What was learned is written to `out`, and the promise rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  /** Told of trouble that the run survives, such as the loss of one replica. */
  readonly onWarning?: (message: string) => void;
}

/** The options that `learn` and `drift` share. */
export type RunOptions = Omit<LearnOptions, "vocabulary">;

export const DEFAULTS = { maxPlanLength: 40, maxObjects: 200, searchLimit: 500, exploreLimit: 10_000 } as const;
const MAX_WORKERS = 256;

const LEAST = {
  audit: 0,
  budget: 0,
  stepBudget: 0,
  confirm: 0,
  seed: -Infinity,
  maxPlanLength: 1,
  maxObjects: 1,
  searchLimit: 1,
  exploreLimit: 1,
  workers: 1,
};

export function checkOptions(options: RunOptions): void {
  const flag = (name: string): string => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  for (const [name, least] of Object.entries(LEAST)) {
    const value = options[name as keyof typeof LEAST];
    if (value === undefined || (Number.isSafeInteger(value) && value >= least)) continue;
    throw new InputError(`${flag(name)} must be a whole number${least >= 0 ? `, ${least} or more` : ""}, not ${value}`);
  }
  if ((options.workers ?? 1) > MAX_WORKERS) throw new InputError(`--workers may be at most ${MAX_WORKERS}`);
  if (![undefined, "queries", "steps"].includes(options.minimize)) {
    throw new InputError(`--minimize must be queries or steps, not ${options.minimize}`);
  }
  if (![undefined, "any", "reachable"].includes(options.start)) {
    throw new InputError(`--start must be any or reachable, not ${options.start}`);
  }
  if (options.out === "") throw new InputError("--out is empty; name a folder");
  if (options.resume && options.out === undefined)
    throw new InputError("--resume needs the folder to go on in, as --out");
}
