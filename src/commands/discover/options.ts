import { z } from "zod";
import type { DiscoverySource } from "../../agents/index.js";
import { connectionOptions } from "../../agents/options.js";
import { amended, flag, type Given, group, text, toggle, whole } from "../../core/options.js";
import { type LearnOptions, outputOptions, runOptions } from "../learn/options.js";

export interface DiscoveryProgress {
  /** Asking for demonstrations, or testing capabilities with `reach`. */
  readonly phase: "watching" | "asking";
  readonly queries: number;
  /** How many kinds of change have been seen. */
  readonly capabilities: number;
}

export const SKILL_TRIALS = 50;

export const discoverOptions = z.object({
  ...group("The agent:", connectionOptions.shape),
  ...group("A bundled game:", {
    rules: flag("--rules", "assess its rule-based agent, in place of the one that searches", toggle.default(false)),
    size: flag("--size <n>", "levels of n by n cells (default: the game's own)", whole(5, 20).optional()),
  }),
  ...group("Learned skills:", {
    skills: flag(
      "--skills <file>",
      "assess these, in the environment that is named in place of a vocabulary",
      text.optional(),
    ),
  }),
  ...group("What to ask:", {
    patience: flag("--patience <n>", "stop after n demonstrations in a row with nothing new", whole(1).default(20)),
    trials: flag(
      "--trials <n>",
      `for an agent that may fail by chance: ask for each capability n times, and give its success rate (default: ${SKILL_TRIALS} for skills)`,
      whole(1, 1000).optional(),
    ),
    budget: amended(runOptions.shape.budget, { help: "at most n queries, demonstrations included" }),
    seed: runOptions.shape.seed,
  }),
  ...outputOptions,
});

/** `assay discover --help` describes the other options. */
export interface DiscoverOptions
  extends Given<typeof discoverOptions>,
    Pick<LearnOptions, "signal" | "onWarning" | "commandLine"> {
  /** The path of a PDDL domain that needs only types and predicates, or the name of a bundled game or environment. With `skills`, the path of their environment. */
  readonly vocabulary: string;
  /** For a bundled game, the default is its own agent. */
  readonly agent?: DiscoverySource;
  readonly onProgress?: (progress: DiscoveryProgress) => void;
}
