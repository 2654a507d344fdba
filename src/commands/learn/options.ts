import { z } from "zod";
import { connectionOptions } from "../../agents/options.js";
import { InputError } from "../../core/errors.js";
import { checked, choice, flag, type Given, group, text, texts, toggle, whole } from "../../core/options.js";
import { MODEL_CLASSES } from "../../formats/assessment.js";
import type { AgentOption } from "../agent.js";

export interface Progress {
  readonly phase: "learning" | "auditing";
  /** So far, the audit included. */
  readonly queries: number;
  readonly steps: number;
  /** Roughly how much of the model is settled, from 0 to 1. */
  readonly settled: number;
}

/** Beside the constants, where objects may be made up. */
export const DEFAULT_OBJECTS = 200;

/** `bench` takes these and `costOptions` too. */
export const agentTraits = {
  modelClass: flag(
    "--class <name>",
    "adl also allows disjunctions, quantifiers and conditional effects, for more queries (default: strips)",
    choice(MODEL_CLASSES).optional(),
  ),
  start: flag(
    "--start <states>",
    "it can start in any state, or only be reset and continued (default: any, or reachable for a system)",
    choice(["any", "reachable"]).default("any"),
  ),
  newObjects: flag(
    "--new-objects",
    "it accepts objects that no problem names (default for a simulated agent)",
    toggle.optional(),
    { negation: "it knows only the problem's objects (default for any other)" },
  ),
  positivePreconditions: flag(
    "--positive-preconditions",
    "assume that no precondition is negative",
    toggle.default(false),
  ),
};

export const costOptions = {
  minimize: flag("--minimize <cost>", "which cost matters", choice(["queries", "steps"]).default("queries")),
  audit: flag(
    "--audit <n>",
    "further queries that try to refute the model (default: enough to cover every action)",
    whole(0).optional(),
  ),
  budget: flag("--budget <n>", "at most n queries, the audit included", whole(0).optional()),
};

export const outputOptions = group("Output:", {
  out: flag(
    "--out <dir>",
    "the output folder (default: a new one under assay-out)",
    text.min(1, "is empty; name a folder").optional(),
  ),
  resume: flag("--resume", "go on from the folder's journal", toggle.default(false)),
  glossary: flag("--glossary <file>", "sentences for the reports", text.optional()),
});

/** What `learn` and `drift` share. */
export const runOptions = z.object({
  ...group("The agent:", {
    ...connectionOptions.shape,
    ...agentTraits,
    confirm: flag("--confirm <k>", "it is unreliable: repeat each decisive failure k times", whole(0).default(0)),
  }),
  ...group("What to ask:", {
    traces: flag("--trace <path>", "a trajectory of the agent, or a folder of them; may be repeated", texts.optional()),
    only: flag("--only <action>", "assess only this action; may be repeated", texts.optional()),
    skip: flag("--skip <action>", "never ask for this action; may be repeated", texts.optional()),
    ...costOptions,
    stepBudget: flag("--step-budget <n>", "at most n attempted steps", whole(0).optional()),
    maxPlanLength: flag("--max-plan-length <n>", "steps in one query", whole(1).default(40)),
    maxObjects: flag(
      "--max-objects <n>",
      `objects in one query (default: ${DEFAULT_OBJECTS} and the constants)`,
      whole(1).optional(),
    ),
    searchLimit: flag("--search-limit <n>", "give up an action after n failures and no success", whole(1).default(500)),
    exploreLimit: flag(
      "--explore-limit <n>",
      "reachable states to search in vain for an experiment",
      whole(1).default(10_000),
    ),
    seed: flag("--seed <n>", "the same seed gives the same queries", whole().default(0)),
  }),
  ...outputOptions,
});

export const learnOptions = runOptions.extend(
  group("What to ask:", {
    noisy: flag("--noisy", "the traces' states may be wrong; how often is estimated", toggle.optional(), {
      negation: "take them at their word (default, unless the resumed run did not)",
    }),
  }),
);

/**
 * `assay learn --help` describes the other options. The budgets count the queries of a resumed run too.
 * Without `out`, nothing is written.
 */
export interface LearnOptions extends Given<typeof learnOptions> {
  /** The path of a PDDL domain whose actions need only `:parameters`, or the name of a bundled domain. */
  readonly vocabulary: string;
  /** Paths of PDDL problems, which supply objects and initial states. */
  readonly problems?: readonly string[];
  /** With neither this nor a trace, a simulated agent that follows the vocabulary's file. */
  readonly agent?: AgentOption;
  /** Stops the run. What was learned is written to `out`, and the promise rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  /** Told of trouble that the run survives, such as the loss of one replica. */
  readonly onWarning?: (message: string) => void;
  /** @internal What followed `assay`, from which the reports make the command to go on with. */
  readonly commandLine?: readonly string[];
}

export type RunOptions = Omit<LearnOptions, "vocabulary" | "noisy">;

/** With the defaults filled in. */
export type CheckedRunOptions = RunOptions & z.output<typeof runOptions>;

/** As `checked`, for a command that can resume. */
export function checkedRun<Schema extends z.ZodObject, Options extends Pick<RunOptions, "out" | "resume">>(
  schema: Schema,
  given: Options,
): Options & z.output<Schema> {
  const options = checked(schema, given);
  if (options.resume && options.out === undefined)
    throw new InputError("--resume needs the folder to go on in, as --out");
  return options;
}
