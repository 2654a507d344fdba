import type { FeatureName } from "../../assess/track/features.js";
import { InputError } from "../../core/errors.js";
import type { Change, PlanProbability, Settings } from "../../formats/track.js";
import { PROPOSALS } from "../../formats/track.js";
import type { AgentOption } from "../learn/options.js";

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

/** The settings default to 1,024 particles, the `repair` proposal, a noise and a drift of 0.01, and seed 0. */
export interface TrackOptions extends Partial<Settings> {
  /** The model to start from: a PDDL file, an output folder or a bundled domain. It may be a bare vocabulary. */
  readonly model: string;
  /** It supplies the objects, and the state that plans start from by default. */
  readonly problem: string;
  /** The path of a file of JSON Lines, `-` for standard input, or the lines' values. */
  readonly observations: string | Iterable<unknown> | AsyncIterable<unknown>;
  /** Who answers questions: one or neither. */
  readonly agent?: AgentOption;
  readonly expert?: Expert;
  /** The most after each observation. Default: 1 if there is anyone to ask. */
  readonly questions?: number;
  /** The least expected information, in bits, that is worth a question. Default: some observations' worth of drift. */
  readonly minGain?: number;
  /** A query may start in `any` state, the default, or only in the problem's initial one. */
  readonly start?: "any" | "reachable";
  /** At most this many questions or queries, those of a resumed run included. */
  readonly budget?: number;
  /** Paths of plans whose probability of being valid is wanted at the end. */
  readonly plans?: readonly string[];
  /** The path of a glossary for questions, alerts and reports. */
  readonly glossary?: string;
  /** Seconds for one answer of the agent. Default 60. */
  readonly timeout?: number;
  /** Threads for the particles, if there are enough to gain by them. Default: one for each core, at most 8. */
  readonly workers?: number;
  /** The output folder. Without one, nothing is written. */
  readonly out?: string;
  /** Go on from the belief in `out`. The stream begins with the observations that it has seen, which are skipped. */
  readonly resume?: boolean;
  /** With `resume`: the stream holds only new observations. */
  readonly append?: boolean;
  /** Stops the run. The belief is written to `out`, and the promise rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  readonly onAlert?: (alert: Alert) => void;
  /** Told the result of each `check` line of the stream. */
  readonly onCheck?: (result: PlanProbability) => void;
  readonly onProgress?: (progress: TrackProgress) => void;
  readonly onWarning?: (message: string) => void;
}

const WHOLE = { particles: [1, 2 ** 20], workers: [1, 256], questions: [0, 1000], budget: [0, 1e15] } as const;

export function checkOptions(options: TrackOptions): void {
  const { noise = 0.01, drift = 0, minGain = 0, seed = 0, proposal = "repair", start = "any" } = options;
  for (const [name, [least, most]] of Object.entries(WHOLE)) {
    const value = options[name as keyof typeof WHOLE] ?? least;
    if (!Number.isInteger(value) || value < least || value > most)
      throw new InputError(
        `--${name} must be a whole number from ${least} to ${most.toLocaleString("en")}, not ${value}`,
      );
  }
  const faults = [
    !(noise >= 1e-9 && noise < 0.5) && `--noise must be at least 1e-9 and below 0.5, not ${noise}`,
    !(drift >= 0 && drift <= 0.5) && `--drift must be from 0 to 0.5, not ${drift}`,
    !(minGain >= 0) && `--min-gain must be 0 or more, not ${minGain}`,
    !Number.isSafeInteger(seed) && `--seed must be a whole number, not ${seed}`,
    !PROPOSALS.includes(proposal) && `--proposal must be one of ${PROPOSALS.join(", ")}, not ${proposal}`,
    !["any", "reachable"].includes(start) && `--start must be any or reachable, not ${start}`,
    options.agent && options.expert && "questions go to an agent or to a person (--interactive), not to both",
    !options.agent && !options.expert && options.questions && "--questions needs an agent, or --interactive",
    options.out === "" && "--out is empty; name a folder",
    options.resume && options.out === undefined && "--resume needs the folder to go on in, as --out",
    options.append && !options.resume && "--append goes with --resume",
  ];
  const fault = faults.find(Boolean);
  if (fault) throw new InputError(fault);
}
