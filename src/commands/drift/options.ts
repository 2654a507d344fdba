import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { DiscoverySource } from "../../agents/index.js";
import { InputError } from "../../core/errors.js";
import { amended, choice, flag, type Given, group, positive, text, toggle } from "../../core/options.js";
import { FILES } from "../../folder/layout.js";
import { SCOPES } from "../../formats/drift.js";
import { checkOptions } from "../../planning/options.js";
import type { AgentOption } from "../agent.js";
import { checkedRun, type RunOptions, runOptions } from "../learn/options.js";
import { junitOption } from "../property-options.js";

/** Queries expose what a cheaper plan only hints at, so with an agent the search matters less. */
export const TIME_LIMITS = { alone: 0.5, withAgent: 0.2 };

export const comparisonOptions = group("The comparison:", {
  scope: flag(
    "--scope <claims>",
    "check every claim anew, leave dropped preconditions unchecked, or ask the old folder's queries again",
    choice(SCOPES).default("all"),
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

const propertyOptions = group("Properties:", {
  properties: flag(
    "--properties <file>",
    "check these (:constraints ...) in the old model, and on the agent today",
    text.optional(),
  ),
  ...checkOptions.omit({ timeLimit: true }).shape,
});

export const driftOptions = z.object({
  ...runOptions.shape,
  modelClass: amended(runOptions.shape.modelClass, {
    help: "adl also allows disjunctions, quantifiers and conditional effects (default: the old model's)",
  }),
  ...comparisonOptions,
  ...propertyOptions,
  junit: junitOption,
});

/** `assay drift --help` describes the other options. */
export interface DriftOptions
  extends Given<typeof driftOptions>,
    Omit<RunOptions, "agent" | keyof typeof runOptions.shape> {
  /** For a discovered model, an agent that answers `reach`. */
  readonly agent?: AgentOption | DiscoverySource;
  /** The path of a PDDL domain or of an output folder, or the name of a bundled domain. */
  readonly oldModel: string;
}

export function checkedDrift(given: DriftOptions): DriftOptions & z.output<typeof driftOptions> {
  const options = checkedRun(driftOptions, given);
  const { optimal, timeLimit, traces, agent } = options;
  if (options.scope === "replay") {
    const unused = { "--trace": traces?.length, "--vocabulary": options.vocabulary, "--confirm": options.confirm };
    for (const [name, value] of Object.entries(unused))
      if (value)
        throw new InputError(`${name} does not go with --scope replay, which asks the old queries as they were`);
  }
  if (!agent && !traces?.length) {
    throw new InputError(
      "there is nothing to compare the old model with: name the agent with --agent-cmd, --agent-url, " +
        `--agent-module or --agent-pddl${options.scope === "replay" ? "" : ", or give a --trace"}`,
    );
  }
  if (optimal && !traces?.length) throw new InputError("--optimal says that the traces are optimal; give a --trace");
  if (timeLimit !== undefined && !optimal) throw new InputError("--time-limit goes with --optimal");
  if (options.properties !== undefined) return options;
  if (options.junit !== undefined) throw new InputError("--junit goes with --properties");
  // Its verdicts would stay in the report, whatever the further answers showed.
  if (options.resume && options.out !== undefined && existsSync(join(options.out, FILES.verification)))
    throw new InputError(`${options.out}: this run used --properties; give it again`);
  return options;
}
