import { availableParallelism } from "node:os";
import { z } from "zod";
import { connectionOptions, workerCount } from "../../agents/options.js";
import type { FeatureName } from "../../assess/track/features.js";
import { InputError } from "../../core/errors.js";
import { amended, choice, flag, type Given, group, number, texts, toggle, whole } from "../../core/options.js";
import type { Change, PlanProbability, TrackSettings } from "../../formats/track.js";
import { PROPOSALS } from "../../formats/track.js";
import type { AgentOption } from "../agent.js";
import type { RunOptions } from "../learn/options.js";
import { agentTraits, checkedRun, outputOptions, runOptions } from "../learn/options.js";

export interface Question extends FeatureName {
  /** In plain words. */
  readonly text: string;
  /** The belief's probability that the answer is yes. */
  readonly probability: number;
}

/** After `stop`, the stream is read on without questions. */
export type Expert = (
  question: Question,
  context: { readonly signal?: AbortSignal },
) => ExpertReply | Promise<ExpertReply>;
export type ExpertReply = "yes" | "no" | "unknown" | "stop";

export interface Alert extends Change {
  /** What changed, in plain words. */
  readonly text: string;
}

export interface TrackProgress {
  readonly observations: number;
  /** To a person or an agent. */
  readonly questions: number;
  readonly changes: number;
}

const MOST_THREADS = 8;

/** These are stored with the belief. */
const filterOptions = z.object({
  particles: flag("--particles <n>", "models in the belief", whole(1, 2 ** 20).default(1024)),
  proposal: flag("--proposal <name>", "repair, or Marshal's v, u, ug, w or wg", choice(PROPOSALS).default("repair"), {
    choices: undefined,
    read: (name) => name.toLowerCase(),
  }),
  noise: flag(
    "--noise <p>",
    "the likelihood of an observation that disagrees with a model",
    number("at least 1e-9 and below 0.5", (noise) => noise >= 1e-9 && noise < 0.5).default(0.01),
  ),
  drift: flag(
    "--drift <rate>",
    "changes to expect for each observation",
    number("from 0 to 0.5", (rate) => rate >= 0 && rate <= 0.5).default(0.01),
  ),
  seed: amended(runOptions.shape.seed, { help: "the same seed gives the same belief" }),
});

export const DEFAULT_SETTINGS: TrackSettings = filterOptions.parse({});

export const trackOptions = z.object({
  ...group("The agent:", {
    timeout: connectionOptions.shape.timeout,
    start: amended(agentTraits.start, { help: "it can start in any state, or only in the problem's initial one" }),
  }),
  ...group("Questions:", {
    questions: flag(
      "--questions <n>",
      "at most n after each observation (default: 1 if there is anyone to ask)",
      whole(0, 1000).optional(),
    ),
    minGain: flag(
      "--min-gain <bits>",
      "ask only what is expected to tell this much",
      number("0 or more", (bits) => bits >= 0).optional(),
    ),
    budget: amended(runOptions.shape.budget, { help: "at most n in all" }),
  }),
  ...group("The filter:", {
    ...filterOptions.shape,
    workers: flag(
      "--workers <n>",
      `threads, if there are many particles (default: one a core, at most ${MOST_THREADS})`,
      workerCount.default(() => Math.min(MOST_THREADS, availableParallelism())),
    ),
  }),
  ...group("Output:", {
    plans: flag("--plan <file>", "give the probability that this plan is valid; may be repeated", texts.optional()),
    out: outputOptions.out,
    resume: amended(outputOptions.resume, {
      help: "go on from the folder's belief, skipping the observations that it has seen",
    }),
    append: flag("--append", "with --resume: the stream holds only new observations", toggle.default(false)),
    glossary: amended(outputOptions.glossary, { help: "sentences for the questions and reports" }),
  }),
});

/**
 * `assay track --help` describes the other options. `minGain` is by default some observations' worth of drift, and
 * `budget` counts the questions of a resumed run too. Without `out`, nothing is written.
 */
export interface TrackOptions extends Given<typeof trackOptions>, Pick<RunOptions, "commandLine"> {
  /** The model to start from: a PDDL file, an output folder or a bundled domain. It may be a bare vocabulary. */
  readonly model: string;
  /** It supplies the objects, and the state that plans start from by default. */
  readonly problem: string;
  /** The path of a file of JSON Lines, `-` for standard input, or the lines' values. */
  readonly observations: string | Iterable<unknown> | AsyncIterable<unknown>;
  /** Who answers questions: one or neither. */
  readonly agent?: AgentOption;
  readonly expert?: Expert;
  /** Stops the run. The belief is written to `out`, and the promise rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  readonly onAlert?: (alert: Alert) => void;
  /** Told the result of each `check` line of the stream. */
  readonly onCheck?: (result: PlanProbability) => void;
  readonly onProgress?: (progress: TrackProgress) => void;
  readonly onWarning?: (message: string) => void;
}

export function checkedTrack(given: TrackOptions): TrackOptions & z.output<typeof trackOptions> {
  const options = checkedRun(trackOptions, given);
  const { agent, expert, questions, append, resume } = options;
  if (agent && expert) throw new InputError("questions go to an agent or to a person (--interactive), not to both");
  if (!agent && !expert && questions) throw new InputError("--questions needs an agent, or --interactive");
  if (append && !resume) throw new InputError("--append goes with --resume");
  return options;
}
