import type { DiscoverySource } from "../../agents/index.js";
import { InputError } from "../../core/errors.js";
import type { Scope } from "../../formats/drift.js";
import { type AgentOption, checkOptions, type RunOptions } from "../learn/options.js";

export interface DriftOptions extends Omit<RunOptions, "agent"> {
  /** For a discovered model, an agent that answers `reach`. */
  readonly agent?: AgentOption | DiscoverySource;
  /** The path of a PDDL domain of the model class or of an output folder, or the name of a bundled domain. */
  readonly oldModel: string;
  /** The path of today's vocabulary. Default: the old model's. */
  readonly vocabulary?: string;
  /** `all`, the default, proves every claim anew. `suspects` does not look for dropped preconditions. */
  readonly scope?: Scope;
  /** The traces are optimal plans, so a cheaper plan in the old model points to a change. */
  readonly optimal?: boolean;
  /** Seconds for the search for those plans, in all. Default 0.5, or 0.2 with an agent. */
  readonly timeLimit?: number;
}

/** Queries expose what a cheaper plan only hints at, so with an agent the search matters less. */
export const TIME_LIMITS = { alone: 0.5, withAgent: 0.2 };

export function checkDriftOptions(options: DriftOptions): void {
  checkOptions({ ...options, agent: undefined });
  const { scope, optimal, timeLimit, traces, agent } = options;
  if (![undefined, "all", "suspects"].includes(scope)) {
    throw new InputError(`--scope must be all or suspects, not ${scope}`);
  }
  if (!agent && !traces?.length) {
    throw new InputError(
      "there is nothing to compare the old model with: name the agent with --agent-cmd, --agent-url, " +
        "--agent-module or --agent-pddl, or give a --trace",
    );
  }
  if (optimal && !traces?.length) throw new InputError("--optimal says that the traces are optimal; give a --trace");
  if (timeLimit !== undefined && !optimal) throw new InputError("--time-limit goes with --optimal");
  if (!((timeLimit ?? 1) > 0)) throw new InputError(`--time-limit must be a number above 0, not ${timeLimit}`);
}
