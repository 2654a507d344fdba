import { z } from "zod";
import type { DiscoverySource } from "../../agents/index.js";
import { InputError } from "../../core/errors.js";
import { choice, flag, type Given, group, positive, text, toggle } from "../../core/options.js";
import type { AgentOption } from "../agent.js";
import { checkedRun, type RunOptions, runOptions } from "../learn/options.js";

/** Queries expose what a cheaper plan only hints at, so with an agent the search matters less. */
export const TIME_LIMITS = { alone: 0.5, withAgent: 0.2 };

export const comparisonOptions = group("The comparison:", {
  scope: flag(
    "--scope <claims>",
    "prove every claim anew, or leave dropped preconditions unchecked",
    choice(["all", "suspects"]).default("all"),
  ),
  vocabulary: flag(
    "--vocabulary <file>",
    "today's capabilities and predicates, if they differ from the old model's",
    text.optional(),
  ),
  optimal: flag(
    "--optimal",
    "the traces are optimal plans, so a cheaper plan in the old model is suspect",
    toggle.default(false),
  ),
  timeLimit: flag(
    "--time-limit <seconds>",
    `for the search for such plans (default: ${TIME_LIMITS.alone}, or ${TIME_LIMITS.withAgent} with an agent)`,
    positive.optional(),
  ),
});

export const driftOptions = z.object({ ...runOptions.shape, ...comparisonOptions });

/** `assay drift --help` describes the other options. */
export interface DriftOptions
  extends Given<typeof driftOptions>,
    Omit<RunOptions, "agent" | keyof typeof runOptions.shape> {
  /** For a discovered model, an agent that answers `reach`. */
  readonly agent?: AgentOption | DiscoverySource;
  /** The path of a PDDL domain of the model class or of an output folder, or the name of a bundled domain. */
  readonly oldModel: string;
}

export function checkedDrift(given: DriftOptions): DriftOptions & z.output<typeof driftOptions> {
  const options = checkedRun(driftOptions, given);
  const { optimal, timeLimit, traces, agent } = options;
  if (!agent && !traces?.length) {
    throw new InputError(
      "there is nothing to compare the old model with: name the agent with --agent-cmd, --agent-url, " +
        "--agent-module or --agent-pddl, or give a --trace",
    );
  }
  if (optimal && !traces?.length) throw new InputError("--optimal says that the traces are optimal; give a --trace");
  if (timeLimit !== undefined && !optimal) throw new InputError("--time-limit goes with --optimal");
  return options;
}
