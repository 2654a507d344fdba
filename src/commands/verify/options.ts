import { z } from "zod";
import { amended, flag, type Given, group, toggle } from "../../core/options.js";
import { checkOptions } from "../../planning/options.js";
import { type RunOptions, runOptions } from "../learn/options.js";
import { junitOption } from "../property-options.js";

/** To leave an action out would hide what it can do. */
const { only: _only, skip: _skip, ...asking } = runOptions.shape;

export const limitOptions = group("The search:", checkOptions.shape);

export const verifyOptions = z.object({
  ...limitOptions,
  ...asking,
  modelClass: amended(asking.modelClass, {
    help: "adl also allows disjunctions, quantifiers and conditional effects (default: the model's, or strips)",
  }),
  out: amended(asking.out, {
    help: "the folder for the report (default: none, or with an agent a new one under assay-out)",
  }),
  anyPlan: flag(
    "--any-plan",
    "stop at a confirmed counterexample, though a shorter one may exist",
    toggle.default(false),
    {
      group: "What to ask:",
    },
  ),
  junit: junitOption,
});

/** `assay verify --help` describes the other options. Without `out` and `junit`, nothing is written. */
export interface VerifyOptions
  extends Given<typeof verifyOptions>,
    Pick<RunOptions, "agent" | "signal" | "onProgress" | "onWarning" | "commandLine"> {
  /** The path of a PDDL domain or an output folder, or the name of a bundled domain. With an agent, also a vocabulary. */
  readonly model: string;
  /** The path of a PDDL problem, or an output folder or bundled domain for the one that it holds. */
  readonly problem: string;
  /** The path of a file with `(:constraints ...)`. Those of the problem itself are checked too. */
  readonly properties?: string;
  /** Called some tens of times a second, with the states of the search under way. */
  readonly onStates?: (states: number) => void;
}
